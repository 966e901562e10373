// Records what this browser sees and sends during a game, so that the dice check can compare the
// final log with it.

import type { GameEvent } from "greed-client";
import { client } from "../app/client.js";
import { sha256, toHex } from "./sha256.js";
import { type SavedGame, savedGame, saveGame } from "./storage.js";

export const LOST_MOVES =
  "The server has lost the latest moves, probably in a crash. The game continues from the last move that it saved.";

const digests = new WeakMap<GameEvent, string>();

/** Sort an object's keys for JSON.stringify, because a log file may have them in any order. */
function inKeyOrder(_: string, value: unknown) {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Return a hash of these events, in order. */
function digestOf(events: GameEvent[]) {
  return events.reduce((before, event) => {
    const known = digests.get(event);
    if (known) return known;
    const text = before + JSON.stringify(event, inKeyOrder);
    const digest = toHex(sha256(new TextEncoder().encode(text)));
    digests.set(event, digest);
    return digest;
  }, "");
}

/** Return whether a log starts with all the events that this browser has seen. */
export function startsWithSeen(events: GameEvent[], seen: SavedGame["seen"]) {
  return !seen || digestOf(events.slice(0, seen.version)) === seen.digest;
}

export const rollsIn = (events: GameEvent[]) =>
  events.filter((event) => event.type === "dice_rolled");

export function recordEvents(id: string, events: GameEvent[]) {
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

/** Record that the server lost events that this browser had seen. */
export function recordLostEvents(id: string) {
  const { rewound, seen } = savedGame(id);
  saveGame(id, { rewound: rewound || Boolean(seen?.rolls), seen: null });
}

/** Return the version under which the next roll's nonce is saved. */
function latestRollOrTurn(events: GameEvent[]) {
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
 */
export function nextNonce(id: string, events: GameEvent[], seat: number) {
  const { nonces, rolledFor } = savedGame(id);
  const after = latestRollOrTurn(events);
  const nonce = nonces[after] ?? toHex(crypto.getRandomValues(new Uint8Array(12)));
  saveGame(id, {
    nonces: { ...nonces, [after]: nonce },
    rolledFor: [...new Set([...rolledFor, seat])],
  });
  return nonce;
}

/**
 * Record whether the server accepted a roll. If it did not, another device may make that roll with
 * its own nonce, and the dice check must not call that cheating.
 */
export function recordDelivery(id: string, nonce: string, accepted: boolean) {
  const others = savedGame(id).undelivered.filter((other) => other !== nonce);
  saveGame(id, { undelivered: accepted ? others : [...others, nonce] });
}

/** Fetch a game's events. `lost` says whether the server has lost any that this browser saw. */
export async function loadLog(id: string, signal?: AbortSignal) {
  // Read this first, because another window may see newer events while the log is being fetched.
  const { seen, nonces } = savedGame(id);
  const { events } = await client.getLog(id, { signal });
  const lost = !startsWithSeen(events, seen);
  if (lost) recordLostEvents(id);
  // The page may have been closed while a roll was on its way.
  const awaited = seen && nonces[latestRollOrTurn(events.slice(0, seen.version))];
  if (awaited) recordDelivery(id, awaited, false);
  recordEvents(id, events);
  return { events, lost };
}
