// Finds a reason to ask before a move is sent: it loses for certain, the coach finds it costly, or
// it is an entry of real dice that ends the game, since a finished game cannot be undone.

import type { Face, Game, Turn } from "greed-client";
import type { ComponentChildren } from "preact";
import { client } from "../app/client.js";
import type { Choice } from "../board/move-buttons.js";
import { wordsFor } from "../board/words.js";
import { leader, type Moment, playersAfter } from "../game/moment.js";
import { preference } from "../game/storage.js";
import { describePlay, factsLine, findPlay, formatCost } from "../ui/advice.js";
import { Dice } from "../ui/dice.js";
import { formatPoints, Name } from "../ui/format.js";
import { notifyBriefly } from "../ui/messages.js";

/** What a move means to do. */
export interface Intent {
  /** The points that it banks, or 0 if it is a greed out. */
  banks?: number;
  /** The real dice that it enters. */
  faces?: Face[];
  /** The choice that it makes, if the solver could advise another. */
  choice?: Choice;
}

export interface Question {
  /** Why the move looks like a mistake. */
  doubt: ComponentChildren;
  /** The entry that would end the game. */
  lastEntry: ComponentChildren;
}

const COACH_ASKS_ABOVE = 0.02;
// The move waits for the hint, and the turn's clock may be running.
const HINT_TIMEOUT_SECONDS = 3;

export async function questionAbout(moment: Moment, turn: Turn, intent: Intent) {
  const [doubt, lastEntry] = await Promise.all([
    doubtAbout(moment, turn, intent),
    describeLastEntry(moment.game, turn.seat, intent),
  ]);
  return doubt || lastEntry ? { doubt, lastEntry } : null;
}

async function doubtAbout(moment: Moment, turn: Turn, { banks = 0, choice }: Intent) {
  const { game } = moment;
  const coachIsOn = preference("coach") === "on";
  const [total, toBeat] = [game.players[turn.seat].score + banks, leader(moment).score];
  const fallsShort = game.final_round !== null && banks > 0 && total <= toBeat;
  const totals = `${formatPoints(total)} does not beat ${formatPoints(toBeat)}`;
  const lastTurn = fallsShort ? `This is your last turn, and ${totals}.` : null;
  const isForced = turn.phase === "roll" && !turn.carry;
  if (!choice || isForced || !(fallsShort || coachIsOn)) return lastTurn;

  // A game must go on even if there is no advice.
  const once = { retrySeconds: 0, timeoutSeconds: HINT_TIMEOUT_SECONDS };
  const hint = await client.getHint(game.id, once).catch(() => null);
  if (!hint && !fallsShort) notifyBriefly("The coach could not check that move.");
  const play = hint && findPlay(hint.moves, turn, choice);
  if (!hint || !play) return lastTurn;
  if (play.loses_for_certain) return `This bank loses for certain: ${totals}.`;

  const [best] = hint.moves;
  const cost = best.win_probability - play.win_probability;
  if (!coachIsOn || cost <= COACH_ASKS_ABOVE) return null;
  const [verb, ...rest] = describePlay(best, turn.roll, game.rules.pips);
  return [
    `Coach: that costs ${hint.exact ? "" : "about "}${formatCost(cost)}. It is better to `,
    String(verb).toLowerCase(),
    ...rest,
    `. ${factsLine(best, game.rules)}`,
  ];
}

/**
 * Return whether no person would play again if a turn ended with these points. AIs may still have
 * turns, but they play too fast for anyone to undo.
 */
function endsGame(game: Game, seat: number, points: number) {
  const reaches = game.players[seat].score + points >= game.rules.target;
  if (game.rules.first_to_target || !(reaches || game.final_round)) return reaches;
  return !playersAfter(game, seat).some(
    (it) => it.kind === "human" && (game.final_round?.seats_left.includes(it.seat) ?? true),
  );
}

async function describeLastEntry(game: Game, seat: number, { banks, faces }: Intent) {
  const { players, rules } = game;
  const mayEndTurn = faces !== undefined || banks !== undefined;
  if (!game.real_dice || !mayEndTurn || !endsGame(game, seat, banks ?? 0)) return null;
  const name = <Name player={players[seat]} />;
  const { busts } = wordsFor(rules);
  if (faces) {
    if ((await client.scoreDice({ faces, rules })).options.length) return null;
    return [name, " rolls ", <Dice faces={faces} pips={rules.pips} />, ` and ${busts}.`];
  }
  if (!banks) return [name, ` ${busts}.`];
  const total = formatPoints(players[seat].score + banks);
  return [name, ` banks ${formatPoints(banks)}, for a total of ${total}.`];
}
