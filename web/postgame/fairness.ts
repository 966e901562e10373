// The dice check. It recomputes every roll from the revealed secret, without asking the server.
// docs/explanation/dice.md explains the method and what it proves.

import type { GameEvent } from "greed-client";
import { isMe } from "../game/account.js";
import type { Moment } from "../game/moment.js";
import { rollsIn } from "../game/seen-events.js";
import { hmac, sha256, toHex } from "../game/sha256.js";
import type { SavedGame } from "../game/storage.js";
import { FACES } from "../ui/dice.js";

export interface Discrepancy {
  kind: "secret" | "count" | "faces" | "ai" | "swapped" | "rewound";
  roll: number;
}

const DICE = 6;
const UNBIASED_BELOW = 252;

function draw(secret: Uint8Array, number: number, nonce: string, count: number) {
  const faces = [];
  for (let block = 0; faces.length < count; block++) {
    const bytes = hmac(secret, new TextEncoder().encode(`${number}:${block}:${nonce}`));
    faces.push(
      ...[...bytes].filter((byte) => byte < UNBIASED_BELOW).map((byte) => FACES[byte % 6]),
    );
  }
  return faces.slice(0, count);
}

/** Return how many dice each roll should have. */
function diceInHand(events: GameEvent[]) {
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
 */
export function checkDice({ game, log }: Moment, saved: SavedGame) {
  const [first, last] = [log[0], log.at(-1)];
  if (first.type !== "game_created" || last?.type !== "game_finished") return null;
  const secret = Uint8Array.from(last.secret.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const rolls = rollsIn(log);
  const rollAfter = (version: number) => rolls.filter((roll) => roll.version <= version).length;
  const isAi = (seat: number) => first.players[seat]?.kind === "ai";
  const isOurs = (seat: number) =>
    saved.rolledFor.includes(seat) || seat in saved.tokens || isMe(game.players[seat]);

  const found: Discrepancy[] = [];
  const committed = [first.commitment, saved.commitment ?? first.commitment];
  if (committed.some((it) => it !== toHex(sha256(secret)))) found.push({ kind: "secret", roll: 0 });
  for (const [roll, count] of diceInHand(log).entries()) {
    const { seat, faces, nonce } = rolls[roll];
    if (faces.length !== count) found.push({ kind: "count", roll });
    if (draw(secret, roll, nonce, count).join() !== faces.join())
      found.push({ kind: "faces", roll });
    if (isAi(seat) && nonce !== (rolls[roll - 1]?.nonce ?? "")) found.push({ kind: "ai", roll });
  }
  if (saved.rewound) found.push({ kind: "rewound", roll: 0 });

  const own = new Set<number>();
  let unplayed = 0;
  for (const [version, nonce] of Object.entries(saved.nonces)) {
    const roll = rollAfter(Number(version));
    const between = log.slice(Number(version), rolls[roll]?.version);
    if (!rolls[roll] || between.some(({ type }) => type === "turn_started")) unplayed++;
    else if (rolls[roll].nonce === nonce) own.add(roll);
    else if (!isOurs(rolls[roll].seat)) unplayed++;
    else if (!saved.undelivered.includes(nonce)) found.push({ kind: "swapped", roll });
  }

  const from = saved.committedAt ? rollAfter(saved.committedAt) : Math.min(rolls.length, ...own);
  const unsent = rolls.filter(({ seat }, n) => n >= from && !isAi(seat) && !own.has(n));
  return {
    discrepancy: found.at(0),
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
