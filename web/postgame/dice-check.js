// Explains the result of the dice check (game/fairness.js) to the player.

/** @import {GameEvent} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {SavedGame} from "../game/storage.js" */
import { checkDice } from "../game/fairness.js";
import { startsWithSeen } from "../game/seen-events.js";
import { statesOf } from "../game/state.js";
import { savedGame } from "../game/storage.js";
import { el } from "../ui/dom.js";
import { count, whoseTurn } from "../ui/format.js";

/** @typedef {[kind: string, headline: string, ...detail: Child[]]} CheckResult */

/** @type {Record<import("../game/fairness.js").Fault["kind"], (roll: number) => string>} */
const FAULTS = {
  secret: () =>
    "The server revealed a different secret from the one that it locked in at the start.",
  count: (roll) => `Roll ${roll} has the wrong number of dice.`,
  faces: (roll) => `Roll ${roll} does not match the server’s secret.`,
  ai: (roll) => `Roll ${roll} was an AI’s roll, and the server changed its random number.`,
  swapped: (roll) =>
    `Roll ${roll} did not use the random number that this browser sent for it. Unless you made that roll on another device, the server chose it.`,
  rewound: () =>
    "The server removed moves that this browser had already seen. A crash can cause that, but so can cheating.",
};

/**
 * @param {GameEvent[]} events
 * @param {SavedGame} saved
 * @param {string} whyNoProof Shown if no roll came after the commitment was saved.
 * @returns {CheckResult}
 */
function describeCheck(events, saved, whyNoProof = "You arrived after the last roll") {
  const [first] = events;
  if (first.type === "game_created" && first.real_dice)
    return ["real", "This game was played with real dice."];
  const check = checkDice(events, saved);
  if (!check)
    return ["unfinished", "Dice not checked yet.", "They are checked when the game ends."];
  const { fault, rolls, from, own, unplayed, unasked, others } = check;
  if (fault) return ["failed", "The dice check FAILED.", FAULTS[fault.kind](fault.roll + 1)];
  if (unplayed) {
    const detail = `This browser asked for ${count(unplayed, "roll")} that the server never played. The request may have been late or lost, or the server may have refused a roll that it did not like. All other rolls match its secret.`;
    return ["unproven", "Dice not verified.", detail];
  }
  if (!rolls.length) return ["consistent", "No dice were rolled."];
  if (from === rolls.length) {
    const detail = `${whyNoProof}, so this browser cannot prove that the dice were fair. It found no contradiction in the log.`;
    return ["consistent", "Dice consistent.", detail];
  }
  const committed = "a secret that the server locked in before rolling.";
  const limits = [
    own > 0 && ` This browser added its own randomness to ${count(own, "roll")}.`,
    unasked > 0 &&
      ` ${count(unasked, "roll")} for your seat ${unasked === 1 ? "was" : "were"} not made from this browser. Unless you rolled on another device, the server chose those dice.`,
    others > 0 &&
      ` Other people made ${count(others, "roll")}, which only their own devices can fully check.`,
  ];
  if (from === 0) {
    const all = rolls.length === 1 ? "The only roll matches" : `All ${rolls.length} rolls match`;
    const detail = [`${all} ${committed}`, ...limits];
    if (unasked) return ["partial", "Dice partly verified.", ...detail];
    return ["verified", "Dice verified.", ...detail];
  }
  const then = statesOf(events)[rolls[from].version - 1];
  return [
    "partial",
    `Dice ${unasked ? "partly " : ""}verified from roll ${from + 1} of ${rolls.length}.`,
    "You arrived in time for ",
    ...whoseTurn(then),
    `. From then on, the rolls match ${committed} This browser cannot prove that the earlier rolls were fair.`,
    ...limits,
  ];
}

/** @typedef {[headline: string, reason: string]} Caveat Something that the dice check cannot cover. */

/** @type {Caveat} */
const SEEDED = ["This game’s creator could choose the dice.", "It was made with a seed."];
/** @type {Caveat} */
const UNSEEN = [
  "The names and the result cannot be checked.",
  "This browser did not see the whole game, and anyone can edit a log.",
];

/**
 * Show a failure first, then the caveats, and only then any good news.
 * @param {GameEvent[]} events
 * @param {CheckResult} result
 * @param {Caveat[]} caveats
 */
function show([first], [kind, headline, ...detail], ...caveats) {
  if (first.type === "game_created" && first.seeded) caveats.push(SEEDED);
  /** @param {string} words */
  const warning = (words) => el("strong", { class: "warning" }, words);
  const warnings = caveats.flatMap(([words, reason]) => [warning(words), ` ${reason} `]);
  const parts = ["failed", "unproven"].includes(kind)
    ? [warning(headline), " ", ...detail, " ", ...warnings]
    : [...warnings, caveats.length ? headline : el("strong", {}, headline), " ", ...detail];
  const result = kind === "verified" && caveats.length ? "partial" : kind;
  return el("p", { class: "dice-check", "data-result": result }, ...parts);
}

/** Check a log that came from the server. @param {string} id @param {GameEvent[]} events */
export function diceCheck(id, events) {
  return show(events, describeCheck(events, savedGame(id)));
}

/**
 * Check a log that came from a file. Anyone who has a log also has its secret, and can change the
 * names or the ending without breaking the dice. So the log is also compared with what this browser
 * saw.
 * @param {string} id
 * @param {GameEvent[]} events
 */
export function fileDiceCheck(id, events) {
  const saved = savedGame(id);
  const seen = saved.seen?.version ?? 0;
  const comparable = seen <= events.length || events.at(-1)?.type === "game_finished";
  if (comparable && !startsWithSeen(events, saved.seen)) {
    const detail = "Its names, moves or ending differ from what this browser saw.";
    return show(events, ["failed", "This log is NOT the game that was played here.", detail]);
  }
  if (seen === events.length) {
    return show(events, [
      ...describeCheck(events, saved),
      " This log matches the game that this browser saw.",
    ]);
  }
  const withoutRecords = { ...saved, committedAt: events.length, nonces: {} };
  return show(events, describeCheck(events, withoutRecords, "This log comes from a file"), UNSEEN);
}
