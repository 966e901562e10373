// The dice check, in a player's words.

/** @import {GameEvent} from "../api/types.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {SavedGame} from "../game/saved.js" */
import { checkDice } from "../game/fairness.js";
import { savedGame } from "../game/saved.js";
import { scenesOf } from "../game/scene.js";
import { continues } from "../game/witness.js";
import { el } from "../parts/dom.js";
import { count, whoseTurn } from "../parts/words.js";

/** @typedef {[kind: string, headline: string, ...detail: Child[]]} Verdict */

/** @type {Record<import("../game/fairness.js").Fault["kind"], (roll: number) => string>} */
const FAULTS = {
  secret: () => "The secret that the server revealed is not the one that it had sealed.",
  count: (roll) => `Roll ${roll} has the wrong number of dice.`,
  faces: (roll) => `Roll ${roll} is not the one that the secret gives.`,
  ai: (roll) => `Roll ${roll} is an AI’s, and the server changed the random number behind it.`,
  swapped: (roll) =>
    `Roll ${roll} did not use the random number that this browser sent for it. Unless you made that roll on another device, the server chose it.`,
  rewound: () =>
    "The server took back moves that this browser had seen. A crash can do that, and cannot be told from cheating.",
};

/** @param {GameEvent[]} events @param {SavedGame} saved @returns {Verdict} */
function judge(events, saved) {
  const check = checkDice(events, saved);
  if (!check) return ["unfinished", "Dice not checked yet.", "That needs the end of the game."];
  const { fault, rolls, from, own, unplayed, unasked, others } = check;
  if (fault) return ["failed", "The dice check FAILED.", FAULTS[fault.kind](fault.roll + 1)];
  if (unplayed) {
    const detail = `This browser asked for ${count(unplayed, "roll")} that the server never played. A late or lost request does that, and so does a server that holds a roll back. The other rolls follow from its secret.`;
    return ["unproven", "Dice not verified.", detail];
  }
  if (!rolls.length) return ["consistent", "No dice were rolled."];
  if (from === rolls.length) {
    const detail =
      "This browser can tie no roll to a secret that it saw sealed beforehand, so the check shows only that the log agrees with itself.";
    return ["consistent", "Dice consistent.", detail];
  }
  const sealed = "from a secret that this browser saw sealed beforehand.";
  const limits = [
    own > 0 && ` Its own random numbers went into ${count(own, "roll")}.`,
    unasked > 0 &&
      ` ${count(unasked, "roll")} for your seat ${unasked === 1 ? "was" : "were"} not made from this browser. Unless you rolled on another device, the server chose those dice.`,
    others > 0 &&
      ` Other people’s seats had ${count(others, "roll")}, and only their devices can tell that the server did not steer them.`,
  ];
  if (from === 0) {
    const all = rolls.length === 1 ? "The one roll follows" : `All ${rolls.length} rolls follow`;
    const detail = [`${all} ${sealed}`, ...limits];
    if (unasked) return ["partial", "Dice partly verified.", ...detail];
    return ["verified", "Dice verified.", ...detail];
  }
  const then = scenesOf(events)[rolls[from].version - 1];
  return [
    "partial",
    `Dice ${unasked ? "partly " : ""}verified from roll ${from + 1} of ${rolls.length}.`,
    "From then, in ",
    ...whoseTurn(then),
    `, the rolls follow ${sealed} The earlier ones only agree with the log.`,
    ...limits,
  ];
}

/** @param {GameEvent[]} events @param {Verdict} verdict */
function show([first], [kind, headline, ...detail]) {
  const seeded = first.type === "game_created" && first.seeded;
  return el(
    "p",
    { class: "verdict", "data-verdict": kind },
    el("strong", {}, headline),
    " ",
    ...detail,
    seeded && " The game was seeded, so its creator could choose the dice.",
  );
}

/** For the server's own log. @param {string} id @param {GameEvent[]} events */
export function diceVerdict(id, events) {
  return show(events, judge(events, savedGame(id)));
}

/**
 * For a file. Whoever has a log has its secret, and can write any names and any ending around it.
 * @param {string} id
 * @param {GameEvent[]} events
 */
export function fileVerdict(id, events) {
  const saved = savedGame(id);
  const seen = saved.seen?.version ?? 0;
  const comparable = seen <= events.length || events.at(-1)?.type === "game_finished";
  if (comparable && !continues(events, saved.seen)) {
    const detail = "Its names, moves or ending differ from what this browser saw.";
    return show(events, ["failed", "This log is NOT the game that was played here.", detail]);
  }
  if (seen === events.length) {
    return show(events, [...judge(events, saved), " The log is the one that this browser saw."]);
  }
  const unchecked = el("strong", {}, " Names and outcome are unchecked:");
  const why = " this browser has no record of the whole game, and anyone can rewrite a log.";
  const hearsay = { ...saved, committedAt: events.length, nonces: {} };
  return show(events, [...judge(events, hearsay), unchecked, why]);
}
