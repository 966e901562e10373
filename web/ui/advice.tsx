// Puts the solver's advice into words, for hints, the coach, the study screen and practice.

import type { Face, Game, MistakeTotal, Player, RankedMove, Turn } from "greed-client";
import { facesAt } from "../board/selection.js";
import { wordsFor } from "../board/words.js";
import { Dice, FACES } from "./dice.js";
import { countDice, formatPercent, formatPoints, label, Name } from "./format.js";

type Rules = Game["rules"];

const MISTAKES: Record<string, string> = {
  banked_too_early: "banking too early",
  banked_a_loss: "banking a certain loss",
  opened_final_round_too_early: "opening the final round too early",
  rolled_too_long: "rolling for too long",
  kept_too_many: "keeping too many dice",
  kept_too_few: "keeping too few dice",
  kept_wrong_dice: "keeping the wrong dice",
  took_carry_over: "taking a poor carry-over",
  passed_carry_over: "passing up a good carry-over",
};

export const mistakeName = (kind: string) => MISTAKES[kind] ?? kind.replaceAll("_", " ");

/** Return whether a review would grade this cost as worse than "good". */
export const isCostly = (cost: number) => cost > 0.005;

/** Write what a move costs. Never call it "points", which are what the dice score. */
export const formatCost = (cost: number) =>
  `${cost > 0 && cost < 0.0005 ? "under 0.1%" : formatPercent(cost)} win chance`;

/** Write a chance that needs no decimal, such as that of greeding out. */
export const formatRisk = (chance: number) => `${Math.round(chance * 100)}%`;

/** Return the dice that a move keeps, in the order that spells $GREED, or from 1 to 6. */
export function keptBy({ set_aside }: RankedMove, roll: Face[] | null, pips?: boolean) {
  const faces = (set_aside ?? []).flatMap((position) => roll?.[position] ?? []);
  return faces.sort((a, b) => (FACES.indexOf(a) - FACES.indexOf(b)) * (pips ? -1 : 1));
}

/** Describe a move, such as "Keep D D and roll". The first item is always a word. */
export function describePlay(play: RankedMove, roll: Face[] | null, pips?: boolean) {
  if (play.carry_over) return ["Carry over"];
  const faces = keptBy(play, roll, pips);
  if (!faces.length) return [label(play.then)];
  return ["Keep ", <Dice faces={faces} pips={pips} />, ` and ${play.then}`];
}

/** Return the facts behind a move's chance of winning, in one line. */
export function factsLine(play: RankedMove, rules: Rules) {
  const { bust, busts } = wordsFor(rules);
  const points = formatPoints(play.points_at_stake);
  const rolling = `Rolling ${countDice(play.dice_left)}`;
  const risk = `${formatRisk(play.greed_out_chance)} of the time`;
  const facts =
    play.then === "bank"
      ? `Banks ${points} points. ${rolling} would ${bust.toLowerCase()} ${risk}.`
      : `Risks ${points} points. ${rolling} ${busts} ${risk}.`;
  if (play.loses_for_certain) return `${facts} This bank loses for certain.`;
  if (play.overtaken_chance === undefined) return facts;
  const overtaken = formatPercent(play.overtaken_chance);
  return `${facts} A bank opens the final round, and is overtaken ${overtaken} of the time.`;
}

interface Chosen {
  /** Anything but "bank" counts as a roll, because a set-aside on its own is followed by one. */
  action: string;
  set_aside?: number[] | null;
  positions?: number[];
  carry_over?: boolean | null;
}

/** Find a player's move among the ranked ones. Dice with the same faces are the same move. */
export function findPlay(moves: RankedMove[], turn: Turn, move: Chosen) {
  const kept = facesAt(turn, move.set_aside ?? move.positions ?? []).join();
  return moves.find(
    (play) =>
      (play.then === "bank") === (move.action === "bank") &&
      Boolean(play.carry_over) === Boolean(move.carry_over) &&
      facesAt(turn, play.set_aside ?? []).join() === kept,
  );
}

/** Name the first of `kinds`, which is the commonest. Without a `player`, it is the reader's. */
export function CommonestMistake({ kinds, player }: { kinds: MistakeTotal[]; player?: Player }) {
  const [commonest] = kinds;
  if (!commonest) return null;
  const times = commonest.count === 1 ? "once" : `${commonest.count} times`;
  return (
    <p class="habit">
      {player ? [<Name player={player} />, "’s"] : "Your"} commonest mistake:{" "}
      <strong>{mistakeName(commonest.kind)}</strong>, {times}, which cost{" "}
      {formatCost(commonest.cost)}.
    </p>
  );
}
