// Which seats of a game this browser may play, and with what.

/** @import {Credential, GameEvent, Seat} from "../api/types.js" */
/** @import {Scene} from "./scene.js" */
import { codeOf } from "../api/client.js";
import { move } from "../api/routes.js";
import { isMe } from "./account.js";
import { replaceToken, savedAccount, savedGame } from "./saved.js";

/** @param {string} id @param {Seat[]} players */
export function seatsHeld(id, players) {
  const { tokens } = savedGame(id);
  const held = players.filter((it) => it.kind === "human" && (it.seat in tokens || isMe(it)));
  return held.map(({ seat }) => seat);
}

/**
 * @param {string} id
 * @param {Pick<Seat, "seat" | "account" | "ref">} player
 * @returns {Credential}
 */
export function credentialFor(id, player) {
  const key = isMe(player) && savedAccount()?.key;
  return key ? { token: key, seat: player.seat } : { token: savedGame(id).tokens[player.seat] };
}

/**
 * Those of this browser's players whom a rematch is waiting for, as they sat in the last game.
 * @param {Scene} scene
 */
export function rematchSeats({ setup: { rematch_of }, players }) {
  if (!rematch_of) return [];
  return players
    .filter(({ kind }) => kind === "open")
    .map(({ seat, reserved_for }) => ({ ...reserved_for, seat: (seat + 1) % players.length }))
    .filter((old) => isMe(old) || old.seat in savedGame(rematch_of).tokens);
}

/**
 * What lets this browser call a game off: having made it, or being asked to it.
 * @param {Scene} scene
 */
export function cancelCredential(scene) {
  const { game_id, host, rematch_of, players } = scene.setup;
  if (scene.status !== "waiting") return null;
  const key = savedAccount()?.key;
  const asked = scene.players.filter(({ kind }) => kind === "open").map((it) => it.reserved_for);
  if (key && [{ account: host }, ...asked].some(isMe)) return key;
  const [old] = rematchSeats(scene);
  if (old && rematch_of) return savedGame(rematch_of).tokens[old.seat];
  const { tokens } = savedGame(game_id);
  const maker = players.find(({ kind, seat }) => kind === "human" && seat in tokens);
  return maker ? tokens[maker.seat] : null;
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
