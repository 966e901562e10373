// Takes seats, and works out which seats this browser holds and which credential plays each.

/** @import {Credential, GameEvent, NewGame, Seat, Seated} from "../api/types.js" */
/** @import {GameState} from "./state.js" */
import { codeOf } from "../api/client.js";
import { createGame, joinRematch, move } from "../api/routes.js";
import { isMe, withAccount } from "./account.js";
import { fragment, reloadScreen, replaceAddress } from "./links.js";
import {
  preference,
  replaceToken,
  savedAccount,
  savedGame,
  saveGame,
  saveSeats,
} from "./storage.js";

const BAD_LINK =
  "This seat link does not work. Check that you copied all of it, and that the seat was not given up.";
const TAKEN_ELSEWHERE =
  "Another device has already taken your seat in the rematch. To play here too, open the seat’s link from Share on that device.";

/**
 * Return the numbers of the seats that this browser can play, by a saved token or by its account.
 * @param {string} id
 * @param {Seat[]} players
 */
export function seatsHeld(id, players) {
  const { tokens } = savedGame(id);
  const held = players.filter((it) => it.kind === "human" && (it.seat in tokens || isMe(it)));
  return held.map(({ seat }) => seat);
}

/**
 * Return the account's key if the seat belongs to the account, or else the seat's token.
 * @param {string} id
 * @param {Pick<Seat, "seat" | "account" | "ref">} player
 * @returns {Credential}
 */
export function credentialFor(id, player) {
  const key = isMe(player) && savedAccount()?.key;
  return key ? { token: key, seat: player.seat } : { token: savedGame(id).tokens[player.seat] };
}

/**
 * Return this browser's players among these seats of a rematch, with their seat numbers from the
 * previous game. In a rematch everyone moves up one seat, so the player in seat 0 had seat 1.
 * @param {GameState} state
 * @param {Seat[]} seats
 */
export function formerSeats({ setup: { rematch_of }, players }, seats) {
  if (!rematch_of) return [];
  return seats
    .map(({ seat, account, ref, reserved_for }) => ({
      ...(reserved_for ?? { account, ref }),
      seat: (seat + 1) % players.length,
    }))
    .filter((old) => isMe(old) || old.seat in savedGame(rematch_of).tokens);
}

/**
 * Return the former seats of this browser's players who have not yet accepted the rematch.
 * @param {GameState} state
 */
export function rematchSeats(state) {
  const open = state.players.filter(({ kind }) => kind === "open");
  return formerSeats(state, open);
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
  const challenged = state.players
    .filter(({ kind }) => kind === "open")
    .map((it) => it.reserved_for);
  if (key && [{ account: host }, ...challenged].some(isMe)) return key;
  // A rematch is declined with a token from the previous game.
  const [old] = rematchSeats(state);
  if (old && rematch_of) return savedGame(rematch_of).tokens[old.seat];
  const { tokens } = savedGame(game_id);
  const creator = players.find(({ kind, seat }) => kind === "human" && seat in tokens);
  return creator ? tokens[creator.seat] : null;
}

/**
 * Ask the server whether a token plays a seat, by sending a move for version 1. That move is always
 * refused, and the error code gives the answer. Throw if there is no answer.
 * @param {string} id
 * @param {number} seat
 * @param {string} token
 */
async function playsSeat(id, seat, token) {
  const refusal = await move(id, "bank", { token, seat }, { expected_version: 1 }).catch(
    (it) => it,
  );
  const code = codeOf(refusal);
  if (["stale_version", "game_not_started"].includes(code)) return true;
  if (["token_invalid", "not_your_seat", "invalid_request"].includes(code)) return false;
  throw refusal;
}

/**
 * Save the token from a seat's link if it works, and remove it from the address bar.
 * @param {string} id
 * @param {URLSearchParams} link
 * @param {AbortSignal} signal
 * @returns {Promise<string | null>} A message for the player if the link does not work.
 */
export async function takeLinkedSeat(id, link, signal) {
  if (!link.has("seat") && !link.has("token")) return null;
  const [seat, token] = [link.get("seat") ?? "", link.get("token") ?? ""];
  const wellFormed = /^\d$/.test(seat) && /^[!-~]+$/.test(token);
  const works = wellFormed && (await playsSeat(id, Number(seat), token));
  if (works) saveGame(id, { tokens: { ...savedGame(id).tokens, [seat]: token } });
  if (!signal.aborted) replaceAddress(fragment({ game: id }));
  return works ? null : BAD_LINK;
}

/**
 * Drop tokens that stopped working when a player left a seat. The log does not show whether our
 * token was issued before or after that, so the server is asked.
 * @param {string} id
 * @param {GameEvent[]} events
 * @returns {Promise<boolean>} Whether any token was dropped.
 */
export async function dropInvalidTokens(id, events) {
  const left = new Set(events.flatMap((event) => (event.type === "player_left" ? event.seat : [])));
  let dropped = false;
  for (const seat of left) {
    // A seat may have a spare token, which replaces the dropped one and is then checked too.
    while (seat in savedGame(id).tokens) {
      const token = savedGame(id).tokens[seat];
      if (await playsSeat(id, seat, token).catch(() => true)) break;
      // Another window may have saved a new token meanwhile.
      if (savedGame(id).tokens[seat] === token) replaceToken(id, seat);
      dropped = true;
    }
  }
  return dropped;
}

/**
 * Create a game and go to its table.
 * @param {NewGame} wanted
 * @param {string} name The player's own name, or "" if they have given none.
 */
export async function startGame(wanted, name = preference("name")) {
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
  if (!reply) return;
  const { id: game, players: seats, status } = reply.game;
  const seated = status === "finished" || seatsHeld(game, seats).length >= players.length;
  if (seated) {
    location.hash = fragment({ game });
  } else {
    history.pushState(null, "", fragment({ game }));
    reloadScreen(TAKEN_ELSEWHERE);
  }
}
