// Records what this browser sees and sends during a game, so that the dice check can compare the
// final log with it.

/** @import {GameEvent} from "../api/types.js" */
/** @import {SavedGame} from "./storage.js" */
import { newNonce, toHex } from "../api/random.js";
import { getLog } from "../api/routes.js";
import { sha256 } from "./sha256.js";
import { savedGame, saveGame } from "./storage.js";

export const LOST_MOVES =
  "The server has lost the latest moves, probably in a crash. The game continues from the last move that it saved.";

/** @type {WeakMap<GameEvent, string>} */
const digests = new WeakMap();

/**
 * Sort an object's keys for JSON.stringify, because a log file may have them in any order.
 * @param {string} _
 * @param {unknown} value
 */
function inKeyOrder(_, value) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Return a hash of these events, in order. @param {GameEvent[]} events */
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
 * Return whether a log starts with all the events that this browser has seen.
 * @param {GameEvent[]} events
 * @param {SavedGame["seen"]} seen
 */
export function startsWithSeen(events, seen) {
  return !seen || digestOf(events.slice(0, seen.version)) === seen.digest;
}

/** @param {GameEvent[]} events */
export const rollsIn = (events) => events.filter((event) => event.type === "dice_rolled");

/** @param {string} id @param {GameEvent[]} events The server's log so far. */
export function recordEvents(id, events) {
  const [first, last] = [events[0], events[events.length - 1]];
  const { commitment, seen } = savedGame(id);
  if (!commitment && first.type === "game_created" && last.type !== "game_finished") {
    saveGame(id, { commitment: first.commitment, committedAt: last.version });
  }
  // Another window may already have seen newer events.
  if (seen && seen.version > last.version) return;
  if (!startsWithSeen(events, seen)) recordLostEvents(id);
  const rolls = rollsIn(events).length;
  saveGame(id, { seen: { version: last.version, digest: digestOf(events), rolls } });
}

/** Record that the server lost events that this browser had seen. @param {string} id */
export function recordLostEvents(id) {
  const { rewound, seen } = savedGame(id);
  saveGame(id, { rewound: rewound || Boolean(seen?.rolls), seen: null });
}

/** Return the version under which the next roll's nonce is saved. @param {GameEvent[]} events */
function latestRollOrTurn(events) {
  return (
    events.findLast(({ type }) => ["dice_rolled", "turn_started"].includes(type))?.version ?? 0
  );
}

/**
 * Return the nonce for the next roll, and save it before it is sent.
 *
 * A retry reuses the nonce, so the server cannot get different dice by refusing a roll. A new turn
 * gets a new nonce, because the server already knows the old one. The old one stays saved, so that
 * the dice check can report a roll that was never played.
 * @param {string} id
 * @param {GameEvent[]} events
 * @param {number} seat
 */
export function nextNonce(id, events, seat) {
  const { nonces, rolledFor } = savedGame(id);
  const after = latestRollOrTurn(events);
  const nonce = nonces[after] ?? newNonce();
  saveGame(id, {
    nonces: { ...nonces, [after]: nonce },
    rolledFor: [...new Set([...rolledFor, seat])],
  });
  return nonce;
}

/**
 * Record whether the server accepted a roll. If it did not, another device may make that roll with
 * its own nonce, and the dice check must not call that cheating.
 * @param {string} id
 * @param {string} nonce
 * @param {boolean} accepted
 */
export function recordDelivery(id, nonce, accepted) {
  const others = savedGame(id).undelivered.filter((other) => other !== nonce);
  saveGame(id, { undelivered: accepted ? others : [...others, nonce] });
}

/**
 * Fetch a game's events. `lost` says whether the server has lost any that this browser saw.
 * @param {string} id
 */
export async function loadLog(id) {
  // Read this first, because another window may see newer events while the log is being fetched.
  const { seen, nonces } = savedGame(id);
  const { events } = await getLog(id);
  const lost = !startsWithSeen(events, seen);
  if (lost) recordLostEvents(id);
  // The page may have been closed while a roll was on its way.
  const awaited = seen && nonces[latestRollOrTurn(events.slice(0, seen.version))];
  if (awaited) recordDelivery(id, awaited, false);
  recordEvents(id, events);
  return { events, lost };
}
