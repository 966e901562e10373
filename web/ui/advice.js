// Puts the solver's advice into words, for hints, reviews, replays, practice and the coach.

/** @import {Decision, Face, MistakeTotal, Play, Seat} from "../api/types.js" */
/** @import {Child} from "./dom.js" */
import { dice } from "./dice.js";
import { el, fill } from "./dom.js";
import {
  count,
  describePlay,
  formatChange,
  formatPercent,
  formatPoints,
  nameOf,
} from "./format.js";

/** @type {Record<string, string>} */
const MISTAKES = {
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

/** @param {string} kind */
const mistakeName = (kind) => MISTAKES[kind] ?? kind.replaceAll("_", " ");

/** Return whether a review would grade this cost as worse than "good". @param {number} cost */
export const isCostly = (cost) => cost > 0.005;

/** Return the facts behind a move's chance of winning, in one line. @param {Play} play */
export function factsLine(play) {
  const points = formatPoints(play.points_at_stake);
  const rolling = `Rolling ${count(play.dice_left, "die", "dice")}`;
  const risk = `${Math.round(play.greed_out_chance * 100)}% of the time`;
  const facts =
    play.then === "bank"
      ? `Banks ${points} points. ${rolling} would greed out ${risk}.`
      : `Risks ${points} points. ${rolling} greeds out ${risk}.`;
  if (play.loses_for_certain) return `${facts} This bank loses for certain.`;
  if (play.overtaken_chance === undefined) return facts;
  const overtaken = formatPercent(play.overtaken_chance);
  return `${facts} A bank opens the final round, and is overtaken ${overtaken} of the time.`;
}

/**
 * Name the commonest kind of mistake and its cost, or return null if there were no mistakes.
 * @param {MistakeTotal[]} kinds The commonest first.
 * @param {Seat} [player] Who made them, unless it is the reader.
 */
export function commonestMistake([commonest], player) {
  if (!commonest) return null;
  const times = commonest.count === 1 ? "once" : `${commonest.count} times`;
  return el(
    "p",
    { class: "habit" },
    ...(player ? [nameOf(player), "’s"] : ["Your"]),
    " commonest mistake: ",
    el("strong", {}, mistakeName(commonest.kind)),
    `, ${times}, which cost ${formatPercent(commonest.cost)}.`,
  );
}

/**
 * List a decision's dice, the move that was played and the best move, each with its facts.
 * @param {Decision} decision
 * @param {boolean | undefined} pips
 * @param {Play} [retried] The player's second choice, in practice.
 */
export function decisionDetails({ roll, turn_points, played, best }, pips, retried) {
  /** @param {string} caption @param {Child[]} detail */
  const row = (caption, ...detail) => [el("dt", {}, caption), el("dd", {}, ...detail)];
  /** @param {string} caption @param {Play} play */
  const move = (caption, play) =>
    row(
      caption,
      ...describePlay(play, roll, pips),
      ` (${formatPercent(play.win_probability)}) `,
      el("span", { class: "small" }, factsLine(play)),
    );
  const atRisk = turn_points > 0 && ` with ${formatPoints(turn_points)} at risk`;
  return el(
    "dl",
    { class: "decision" },
    ...(roll.length ? row("Rolled", dice(roll, pips), atRisk) : row("Offered", "A carry-over")),
    ...move(retried ? "Then" : "Played", played),
    ...(retried ? move("Now", retried) : []),
    ...move("Best", best),
  );
}

/** Shows advice over the top and the bottom of the felt, so that the dice do not have to move. */
export class AdvicePanel {
  element = el("div", { role: "status" });

  clear() {
    fill(this.element);
  }

  /**
   * List moves, and give the facts behind the first.
   * @param {Play[]} moves
   * @param {boolean} exact
   * @param {Face[] | null} roll
   * @param {boolean | undefined} pips
   */
  rank(moves, exact, roll, pips) {
    const heading = exact ? "Chance of winning" : "Estimated chance of winning";
    const rows = moves.map((play) => moveRow("", play, roll, pips));
    this.#show(heading, rows, false, `Best: ${factsLine(moves[0])}`);
  }

  /**
   * Compare a move with the best one.
   * @param {Pick<Decision, "roll" | "played" | "best">} decision
   * @param {boolean | undefined} pips
   * @param {string} who The label of the move, such as "Played".
   */
  compare({ roll, played, best }, pips, who) {
    const cost = best.win_probability - played.win_probability;
    const rows = [moveRow("Best: ", best, roll, pips), moveRow(`${who}: `, played, roll, pips)];
    const price = `${formatChange(-cost)} for ${mistakeName(played.mistake ?? "")}`;
    const good = played.mistake ? `Close enough: ${price}` : "That is the best move!";
    // If the move was a bank at the end of the game, its own facts show what was wrong with it.
    const ends = played.loses_for_certain || played.mistake === "opened_final_round_too_early";
    const why = ends ? `${who}: ${factsLine(played)}` : `Best: ${factsLine(best)}`;
    this.#show("Chance of winning", rows, isCostly(cost) ? `Costly: ${price}` : good, why);
  }

  /** @param {string} heading @param {Child[]} rows @param {Child} verdict @param {string} why */
  #show(heading, rows, verdict, why) {
    const moves = el(
      "div",
      { class: "hint" },
      el("p", { class: "caption" }, heading),
      el("ol", {}, ...rows),
      verdict && el("p", { class: "verdict" }, verdict),
    );
    fill(this.element, moves, el("p", { class: "why" }, why));
  }
}

/** @param {string} prefix @param {Play} play @param {Face[] | null} roll @param {boolean} [pips] */
function moveRow(prefix, play, roll, pips) {
  const chance = el("strong", {}, formatPercent(play.win_probability));
  return el("li", {}, el("span", {}, prefix, ...describePlay(play, roll, pips)), " ", chance);
}
