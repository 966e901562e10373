// Takes seats, and works out which seats this browser holds and which credential plays each.

import type { CallOptions, CreateGameRequest, Game, GameEvent, Seat, Table } from "greed-client";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { isMe, ownName, withAccount } from "./account.js";
import { fragment, reloadScreen, replaceAddress } from "./links.js";
import { forgetSeat, savedAccount, savedGame, saveGame, saveSeats } from "./storage.js";

/** A seat's token, or an account's key and the seat that it is used for. */
interface Credential {
  token: string;
  seat?: number;
}

export interface SeatHolder {
  seat: number;
  account?: string;
  ref?: string | null;
}

const BAD_LINK =
  "This seat link does not work. Check that you copied all of it, and that the seat was not given up.";
const TAKEN_ELSEWHERE =
  "Another device has already taken your seat in the rematch. To play here too, open the seat’s link from Share on that device.";

/**
 * Return the numbers of the seats that this browser can play, by a saved token or by its account.
 */
export function seatsHeld(id: string, players: Seat[]) {
  const { tokens } = savedGame(id);
  const held = players.filter((it) => it.kind === "human" && (it.seat in tokens || isMe(it)));
  return held.map(({ seat }) => seat);
}

export const isMyTurn = ({ id, players, turn }: Game) =>
  seatsHeld(id, players).includes(turn?.seat ?? -1);

/** Return the account's key if the seat belongs to the account, or else the seat's token. */
export function credentialFor(id: string, player: SeatHolder): Credential {
  const key = isMe(player) && savedAccount()?.key;
  return key ? { token: key, seat: player.seat } : { token: savedGame(id).tokens[player.seat] };
}

/**
 * Return this browser's players among these seats of a rematch, with their seat numbers from the
 * previous game. In a rematch everyone moves up one seat, so the player in seat 0 had seat 1.
 */
export function formerSeats({ rematch_of, players }: Game, seats: Seat[]): SeatHolder[] {
  if (!rematch_of) return [];
  return seats
    .map(({ seat, account, ref, reserved_for }) => ({
      ...(reserved_for ?? { account, ref }),
      seat: (seat + 1) % players.length,
    }))
    .filter((old) => isMe(old) || old.seat in savedGame(rematch_of).tokens);
}

/** Return the former seats of this browser's players who have not yet accepted the rematch. */
export function rematchSeats(game: Game) {
  const open = game.players.filter(({ kind }) => kind === "open");
  return formerSeats(game, open);
}

/**
 * Return a credential that can cancel the game, or null. The creator and anyone challenged can
 * cancel.
 */
export function cancelCredential(game: Game, [created]: GameEvent[]) {
  const { id, host, rematch_of } = game;
  if (created.type !== "game_created" || game.status !== "waiting") return null;
  const key = savedAccount()?.key;
  const challenged = game.players
    .filter(({ kind }) => kind === "open")
    .map((it) => it.reserved_for);
  if (key && [{ account: host }, ...challenged].some(isMe)) return key;
  // A rematch is declined with a token from the previous game.
  const [old] = rematchSeats(game);
  if (old && rematch_of) return savedGame(rematch_of).tokens[old.seat];
  const { tokens } = savedGame(id);
  const creator = created.players.find(({ kind, seat }) => kind === "human" && seat in tokens);
  return creator ? tokens[creator.seat] : null;
}

/** Ask the server whether a token plays a seat. Throw if there is no answer. */
export async function holdsSeat(id: string, seat: number, options: CallOptions) {
  try {
    return (await client.getOwnSeats(id, options)).seats.includes(seat);
  } catch (error) {
    if (codeOf(error) === "token_invalid") return false;
    throw error;
  }
}

/**
 * Save the token from a seat's link if it works, and remove it from the address bar. Return a
 * message for the player if it does not work.
 */
export async function takeLinkedSeat(id: string, link: URLSearchParams, signal: AbortSignal) {
  if (!link.has("seat") && !link.has("token")) return null;
  const [seat, token] = [link.get("seat") ?? "", link.get("token") ?? ""];
  const wellFormed = /^\d$/.test(seat) && /^[!-~]+$/.test(token);
  const works = wellFormed && (await holdsSeat(id, Number(seat), { token }));
  if (works) saveGame(id, { tokens: { ...savedGame(id).tokens, [seat]: token } });
  if (!signal.aborted) replaceAddress(fragment({ game: id }));
  return works ? null : BAD_LINK;
}

/**
 * Drop tokens that stopped working when a player left a seat. The log does not show whether our
 * token was issued before or after that, so the server is asked. Return whether any was dropped.
 */
export async function dropInvalidTokens(id: string, events: GameEvent[]) {
  const left = new Set(events.flatMap((event) => (event.type === "player_left" ? event.seat : [])));
  let dropped = false;
  for (const seat of left) {
    const token = savedGame(id).tokens[seat];
    if (!token || (await holdsSeat(id, seat, { token }).catch(() => true))) continue;
    // Another window may have saved a new token meanwhile.
    if (savedGame(id).tokens[seat] === token) forgetSeat(id, seat);
    dropped = true;
  }
  return dropped;
}

/** Create a game and go to its table. `name` is the player's own, or "" if they gave none. */
export async function startGame(wanted: CreateGameRequest, name = ownName()) {
  const reply = await withAccount(name, (token) => client.createGame(wanted, { token }));
  saveSeats(reply);
  location.hash = fragment({ game: reply.game.id });
}

/** Take these players' seats in the rematch of a finished game, and go to its table. */
export async function playAgain(id: string, players: SeatHolder[]) {
  let reply: Table | undefined;
  for (const player of players) {
    const { token, seat } = credentialFor(id, player);
    reply = await client.rematch(id, { seat }, { token });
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
