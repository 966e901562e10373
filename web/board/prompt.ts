// Tells the player on turn what to do next, and what they need.

import type { Face, Game, Turn } from "greed-client";
import { leader, type Moment } from "../game/moment.js";
import { countDice, formatPoints } from "../ui/format.js";
import { type Combinations, combinationName } from "./narration.js";
import type { Preview } from "./selection.js";

/** Every score is a multiple of this. */
export const STEP = 50;

/** Join the sentences that apply. */
export const sentences = (...parts: (string | false | undefined)[]) =>
  parts.filter(Boolean).join(" ");

/** Return the fewest points that a player may bank. */
export const leastBank = ({ rules, players }: Game, seat: number) =>
  Math.max(STEP, rules.minimum_bank, players[seat].score ? 0 : rules.opening_score);

/** Say how far a player would be from the lead or the target with these points, if short of it. */
function stillNeeded(moment: Moment, seat: number, points: number) {
  const { final_round, rules, players } = moment.game;
  const goal = final_round ? leader(moment).score + STEP : rules.target;
  const gap = goal - players[seat].score - points;
  return gap > 0 ? `${formatPoints(gap)} ${final_round ? "more to lead" : "to go"}.` : "";
}

/** Say what a player with these points needs next: enough to bank, or else enough to win. */
export function nextGoal(moment: Moment, seat: number, points: number) {
  const { game } = moment;
  const least = leastBank(game, seat);
  const needed = stillNeeded(moment, seat, points);
  if (least === STEP || points >= least) return needed;
  const purpose = least > game.rules.minimum_bank ? "to open" : "to bank";
  const more = points ? `: ${formatPoints(least - points)} more` : "";
  return sentences(
    `You need ${formatPoints(least)} ${purpose}${more}.`,
    Boolean(game.final_round) && needed,
  );
}

/** `faces` are the selected dice, and `next` is what they would do, or null if they do not score. */
export function promptFor(
  moment: Moment,
  turn: Turn,
  faces: Face[],
  next: Preview | null,
  sheet?: Combinations,
) {
  const { rules, final_round } = moment.game;
  const points = next?.total ?? turn.points;
  const needed = stillNeeded(moment, turn.seat, points);
  const toLead = Boolean(final_round) && needed;

  if (turn.carry) return sentences(describeCarry(turn.carry), toLead);
  if (turn.phase === "roll")
    return sentences("Roll the dice to begin.", nextGoal(moment, turn.seat, 0));
  if (!next) {
    return sentences(
      faces.length ? "These dice do not score yet." : "Tap dice to set them aside.",
      toLead,
    );
  }
  const called = combinationName(sheet, faces);
  const worth = next.worth > 0 && `${called ? `${called}:` : "Worth"} ${formatPoints(next.worth)}.`;
  if (next.hot && rules.roll_hot_dice) {
    return sentences(worth, "All six scored, so you must roll again.", toLead);
  }
  if (!next.canBank) return sentences(worth, nextGoal(moment, turn.seat, points));
  if (final_round) return sentences(worth, needed || "Bank to take the lead!");
  if (!needed) {
    return sentences(
      worth,
      rules.first_to_target ? "Bank to win!" : "Banking starts the final round.",
    );
  }
  return sentences(
    worth,
    next.hot ? "Bank, or roll six fresh dice?" : "Roll again, or bank?",
    needed,
  );
}

export function describeCarry({ points, dice_left }: NonNullable<Turn["carry"]>) {
  const dice = countDice(dice_left);
  return `Start afresh, or carry over: roll ${dice} with the last turn’s ${formatPoints(points)} at risk.`;
}
