/** @import {NewGame, Seat, Seated} from "../api/types.js" */
import { createGame, joinRematch } from "../api/routes.js";
import { withAccount } from "./account.js";
import { fragment } from "./links.js";
import { saveSeats } from "./saved.js";
import { credentialFor } from "./seats.js";

/**
 * Creates a game and goes to its table.
 * @param {NewGame} wanted
 */
export async function startGame(wanted) {
  const name = wanted.players[0].name ?? "";
  const reply = await withAccount(name, (key) => createGame(wanted, key));
  saveSeats(reply);
  location.hash = fragment({ game: reply.game.id });
}

/**
 * Takes these players' seats in the game that follows, and goes to its table.
 * @param {string} id The finished game.
 * @param {Pick<Seat, "seat" | "account" | "ref">[]} players As they sat in it.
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
