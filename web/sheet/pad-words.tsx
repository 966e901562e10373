// What the entry pad says to the player.

import type { Game, Turn } from "greed-client";
import type { ComponentChildren } from "preact";
import { describeEvent } from "../board/narration.js";
import { describeCarry, leastBank, nextGoal, STEP, sentences } from "../board/prompt.js";
import { penaltyWarning, wordsFor } from "../board/words.js";
import { lastEvent, type Moment, shownTurn } from "../game/moment.js";
import { Dice } from "../ui/dice.js";
import { count, countDice, formatPoints, Name } from "../ui/format.js";
import type { Entry } from "./entry.js";

const MOST_POINTS = 100_000;

/** Say what is wrong with the points that were typed for a turn, or return "" if nothing is. */
export function pointsError(points: number) {
  if (points % STEP !== 0) return `Type points in steps of ${STEP}.`;
  return points > MOST_POINTS ? `Type at most ${formatPoints(MOST_POINTS)} points.` : "";
}

/** Like `pointsError`, for a turn that is about to be banked. */
export function bankError(game: Game, seat: number, points: number) {
  const least = leastBank(game, seat);
  const short = `You need ${formatPoints(least)} to bank. Less than that is a ${wordsFor(game.rules).bust}.`;
  return pointsError(points) || (points > 0 && points < least ? short : "");
}

/** Say how the turn before ended, where the sheet alone would leave a question. */
function lastTurnNews(moment: Moment): ComponentChildren {
  const { game } = moment;
  const current = shownTurn(moment);
  const last = current && !current.roll.length && shownTurn(moment, current.startedAt - 1);
  if (!last) return null;
  const name = <Name player={game.players[last.seat]} />;
  if (last.ended === "greeded_out" && !last.recorded) {
    const dice = <Dice faces={last.roll} pips={game.rules.pips} />;
    return [name, " rolled ", dice, ` and ${wordsFor(game.rules).busted}. `];
  }
  if (last.ended === "turn_banked" && last.recorded && game.rules.carry_over) {
    return ["No carry-over: ", name, "’s total was typed, so the dice left are unknown. "];
  }
  return null;
}

/** Say what to enter, when there are no dice to choose from. */
export function entryPrompt(moment: Moment, turn: Turn, entry: Entry, typing: boolean) {
  const { faces, carrying } = entry.draft;
  const missing = entry.needed - faces.length;
  if (missing <= 0) {
    return entry.isBusy ? "Sending the roll…" : "Send this roll, or tap a wrong die to change it.";
  }
  if (faces.length) {
    return `Enter ${count(missing, "more die", "more dice")}. Tap a wrong one to remove it.`;
  }
  const warning = penaltyWarning(moment.game, turn.seat);
  const goal = nextGoal(moment, turn.seat, turn.points + ((carrying && turn.carry?.points) || 0));
  const dice = countDice(missing);
  if (turn.carry && !carrying) return sentences(describeCarry(turn.carry), warning);
  if (carrying)
    return sentences(`Roll ${dice}. Enter the roll, or type the points that you add.`, goal);
  if (turn.phase === "roll") {
    const how = typing ? "Type the turn’s total." : "Enter each die, or type the turn’s total.";
    const news = lastTurnNews(moment);
    return [news, sentences(!news && !warning && how, warning, goal)];
  }
  const forced = moment.game.rules.roll_hot_dice && missing === 6;
  return sentences(`${forced ? "You must roll all" : "Roll"} ${dice}, then enter the roll.`, goal);
}

/** Describe what an AI or another device's player has just done. */
export function otherTurnPrompt(moment: Moment) {
  const event = lastEvent(moment);
  return event.type === "turn_started" ? lastTurnNews(moment) : describeEvent(event, moment);
}
