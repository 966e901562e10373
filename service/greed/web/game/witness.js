// What this browser saw and sent while a game was played, kept for checking its log afterwards.

/** @import {GameEvent} from "../api/types.js" */
/** @import {SavedGame} from "./saved.js" */
import { newNonce, toHex } from "../api/random.js";
import { savedGame, saveGame } from "./saved.js";
import { sha256 } from "./sha256.js";

export const LOST_MOVES =
  "The server has lost the latest moves, as it may in a crash. This is the game as it has it now.";

/** @type {WeakMap<GameEvent, string>} */
const digests = new WeakMap();

/** A log file may have its keys in any order. @param {string} _ @param {unknown} value */
function inKeyOrder(_, value) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A hash of these events and their order. @param {GameEvent[]} events */
function digestOf(events) {
  return events.reduce((before, event) => {
    const known = digests.get(event);
    if (known) return known;
    const text = before + JSON.stringify(event, inKeyOrder);
    const digest = toHex(sha256(new TextEncoder().encode(text)));
    digests.set(event, digest);
    return digest;
  }, "");
}

/**
 * Whether a log begins with all that was seen.
 * @param {GameEvent[]} events
 * @param {SavedGame["seen"]} seen
 */
export function continues(events, seen) {
  return !seen || digestOf(events.slice(0, seen.version)) === seen.digest;
}

/** @param {GameEvent[]} events */
export const rollsIn = (events) => events.filter((event) => event.type === "dice_rolled");

/** @param {string} id @param {GameEvent[]} events The server's log so far. */
export function witness(id, events) {
  const [first, last] = [events[0], events[events.length - 1]];
  const { commitment, seen } = savedGame(id);
  if (!commitment && first.type === "game_created" && last.type !== "game_finished") {
    saveGame(id, { commitment: first.commitment, committedAt: last.version });
  }
  // Another window may be further on.
  if (seen && seen.version > last.version) return;
  if (!continues(events, seen)) witnessLoss(id);
  const rolls = rollsIn(events).length;
  saveGame(id, { seen: { version: last.version, digest: digestOf(events), rolls } });
}

/** The server has taken back events that were seen. @param {string} id */
export function witnessLoss(id) {
  const { rewound, seen } = savedGame(id);
  saveGame(id, { rewound: rewound || Boolean(seen?.rolls), seen: null });
}

/**
 * The nonce for the game's next roll. It is saved before it is sent, and a second try at that roll
 * has the same one, so that refusing a roll cannot get the server other dice. A new turn has a new
 * one, since the server has seen the last, and a roll that was held back must stay on record.
 * @param {string} id
 * @param {GameEvent[]} events
 * @param {number} seat
 */
export function nextNonce(id, events, seat) {
  const { nonces, rolledFor } = savedGame(id);
  const marks = events.filter(({ type }) => type === "dice_rolled" || type === "turn_started");
  const after = marks.at(-1)?.version ?? 0;
  const nonce = nonces[after] ?? newNonce();
  saveGame(id, {
    nonces: { ...nonces, [after]: nonce },
    rolledFor: [...new Set([...rolledFor, seat])],
  });
  return nonce;
}
