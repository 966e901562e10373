// Which seats of a game this browser may play, and with what.

/** @import {Credential, GameEvent, Seat} from "../api/types.js" */
import { codeOf } from "../api/client.js";
import { move } from "../api/routes.js";
import { replaceToken, savedGame } from "./saved.js";

/** @param {string} id @param {Seat[]} players */
export function seatsHeld(id, players) {
  const { tokens } = savedGame(id);
  return players
    .filter(({ kind, seat }) => kind === "human" && seat in tokens)
    .map((it) => it.seat);
}

/** @param {string} id @param {Seat} player @returns {Credential} */
export function credentialFor(id, { seat }) {
  return { token: savedGame(id).tokens[seat] };
}

/**
 * Leaving a seat voids its token, but the log does not say whether ours is older or newer than
 * that. A move for the game's first version is always refused, and the refusal tells.
 * @param {string} id
 * @param {GameEvent[]} events
 * @returns {Promise<boolean>} Whether any token was dropped.
 */
export async function dropVoidTokens(id, events) {
  const left = new Set(events.flatMap((event) => (event.type === "player_left" ? event.seat : [])));
  let dropped = false;
  for (const seat of left) {
    while (seat in savedGame(id).tokens) {
      const token = savedGame(id).tokens[seat];
      const refusal = await move(id, "bank", { token }, { expected_version: 1 }).catch(codeOf);
      if (refusal !== "token_invalid") break;
      if (savedGame(id).tokens[seat] === token) replaceToken(id, seat);
      dropped = true;
    }
  }
  return dropped;
}
