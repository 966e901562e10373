// Takes seats, and works out which seats this browser holds and which credential plays each.

/** @import {Credential, GameEvent, NewGame, Seat, Seated} from "../api/types.js" */
/** @import {GameState} from "./state.js" */
import { codeOf } from "../api/client.js";
import { createGame, joinRematch, move } from "../api/routes.js";
import { isMe, withAccount } from "./account.js";
import { fragment } from "./links.js";
import { preference, replaceToken, savedAccount, savedGame, saveSeats } from "./storage.js";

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
 * Return this browser's players who have not yet accepted a rematch, with their seat numbers from
 * the previous game.
 * @param {GameState} state
 */
export function rematchSeats({ setup: { rematch_of }, players }) {
  if (!rematch_of) return [];
  return players
    .filter(({ kind }) => kind === "open")
    .map(({ seat, reserved_for }) => ({ ...reserved_for, seat: (seat + 1) % players.length }))
    .filter((old) => isMe(old) || old.seat in savedGame(rematch_of).tokens);
}

/**
 * Return a credential that can cancel the game, or null. The creator and anyone challenged can
 * cancel.
 * @param {GameState} state
 */
export function cancelCredential(state) {
  const { game_id, host, rematch_of, players } = state.setup;
  if (state.status !== "waiting") return null;
  const key = savedAccount()?.key;
  const asked = state.players.filter(({ kind }) => kind === "open").map((it) => it.reserved_for);
  if (key && [{ account: host }, ...asked].some(isMe)) return key;
  const [old] = rematchSeats(state);
  if (old && rematch_of) return savedGame(rematch_of).tokens[old.seat];
  const { tokens } = savedGame(game_id);
  const maker = players.find(({ kind, seat }) => kind === "human" && seat in tokens);
  return maker ? tokens[maker.seat] : null;
}

/**
 * Drop tokens that stopped working when a player left a seat. The log does not show whether our
 * token was issued before or after that. To find out, send a move for version 1: it is always
 * refused, and the error code says whether the token was valid.
 * @param {string} id
 * @param {GameEvent[]} events
 * @returns {Promise<boolean>} Whether any token was dropped.
 */
export async function dropInvalidTokens(id, events) {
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

/**
 * Create a game and go to its table.
 * @param {NewGame} wanted
 */
export async function startGame(wanted) {
  const name = preference("name") || (wanted.players.find((it) => it.kind === "human")?.name ?? "");
  const reply = await withAccount(name, (key) => createGame(wanted, key));
  saveSeats(reply);
  location.hash = fragment({ game: reply.game.id });
}

/**
 * Take these players' seats in the rematch, and go to its table.
 * @param {string} id The finished game.
 * @param {Pick<Seat, "seat" | "account" | "ref">[]} players With their seats in that game.
 */
export async function playAgain(id, players) {
  /** @type {Seated | undefined} */
  let reply;
  for (const player of players) {
    reply = await joinRematch(id, credentialFor(id, player));
    saveSeats(reply);
  }
  if (reply) location.hash = fragment({ game: reply.game.id });
}
