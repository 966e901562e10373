// The dice check. It recomputes every roll from the revealed secret, without asking the server.
// docs/explanation/dice.md explains the method and what it proves.

/** @import {Face, GameEvent} from "../api/types.js" */
/** @import {SavedGame} from "./storage.js" */
import { toHex } from "../api/random.js";
import { isMe } from "./account.js";
import { rollsIn } from "./seen-events.js";
import { hmac, sha256 } from "./sha256.js";
import { statesOf } from "./state.js";

/** @typedef {{kind: "secret" | "count" | "faces" | "ai" | "swapped" | "rewound", roll: number}} Fault */

/** @type {Face[]} */
export const FACES = ["dollar", "g", "r", "e_green", "e_blue", "d"];
const DICE = 6;
const UNBIASED_BELOW = 252;

/** @param {Uint8Array} secret @param {number} number @param {string} nonce @param {number} count */
function draw(secret, number, nonce, count) {
  const faces = [];
  for (let block = 0; faces.length < count; block++) {
    const bytes = hmac(secret, new TextEncoder().encode(`${number}:${block}:${nonce}`));
    faces.push(
      ...[...bytes].filter((byte) => byte < UNBIASED_BELOW).map((byte) => FACES[byte % 6]),
    );
  }
  return faces.slice(0, count);
}

/**
 * Return how many dice each roll should have.
 * @param {GameEvent[]} events
 */
function diceInHand(events) {
  let left = DICE;
  return events.flatMap((event) => {
    if (event.type === "turn_started") left = DICE;
    if (event.type === "carried_over") left = event.dice_left;
    if (event.type === "dice_set_aside") left = left - event.positions.length || DICE;
    return event.type === "dice_rolled" ? [left] : [];
  });
}

/**
 * Check every roll against the secret and against what this browser saved. Return null if the game
 * is not over. Rolls are numbered from 0.
 * @param {GameEvent[]} events
 * @param {SavedGame} saved
 */
export function checkDice(events, saved) {
  const [first, last] = [events[0], events.at(-1)];
  if (first.type !== "game_created" || last?.type !== "game_finished") return null;
  const secret = Uint8Array.from(last.secret.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const rolls = rollsIn(events);
  /** @param {number} version */
  const rollAfter = (version) => rolls.filter((roll) => roll.version <= version).length;
  /** @param {number} seat */
  const isAi = (seat) => first.players[seat]?.kind === "ai";
  const players = statesOf(events).at(-1)?.players;
  /** @param {number} seat */
  const isOurs = (seat) =>
    saved.rolledFor.includes(seat) || seat in saved.tokens || isMe(players?.[seat]);

  /** @type {Fault[]} */
  const faults = [];
  const committed = [first.commitment, saved.commitment ?? first.commitment];
  if (committed.some((it) => it !== toHex(sha256(secret))))
    faults.push({ kind: "secret", roll: 0 });
  for (const [roll, count] of diceInHand(events).entries()) {
    const { seat, faces, nonce } = rolls[roll];
    if (faces.length !== count) faults.push({ kind: "count", roll });
    if (draw(secret, roll, nonce, count).join() !== faces.join())
      faults.push({ kind: "faces", roll });
    if (isAi(seat) && nonce !== (rolls[roll - 1]?.nonce ?? "")) faults.push({ kind: "ai", roll });
  }
  if (saved.rewound) faults.push({ kind: "rewound", roll: 0 });

  const own = new Set();
  let unplayed = 0;
  for (const [version, nonce] of Object.entries(saved.nonces)) {
    const roll = rollAfter(Number(version));
    const between = events.slice(Number(version), rolls[roll]?.version);
    if (!rolls[roll] || between.some(({ type }) => type === "turn_started")) unplayed++;
    else if (rolls[roll].nonce === nonce) own.add(roll);
    else if (!isOurs(rolls[roll].seat)) unplayed++;
    else if (!saved.undelivered.includes(nonce)) faults.push({ kind: "swapped", roll });
  }

  const from = saved.committedAt ? rollAfter(saved.committedAt) : Math.min(rolls.length, ...own);
  const unsent = rolls.filter(({ seat }, n) => n >= from && !isAi(seat) && !own.has(n));
  return {
    fault: faults.at(0),
    rolls,
    /** The first roll that was made after this browser had the commitment. */
    from,
    own: own.size,
    /** Rolls that this browser asked for and the server never played. */
    unplayed,
    /** Rolls for this browser's seats that it did not ask for. */
    unasked: unsent.filter(({ seat }) => isOurs(seat)).length,
    others: unsent.filter(({ seat }) => !isOurs(seat)).length,
  };
}
