// Asks the player to confirm a move: one that the coach doubts (coach.js), or an entry of real dice
// that ends the game, since a finished game cannot be undone.

/** @import {Action, Move} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Match} from "./match.js" */
import { scoreDice } from "../api/routes.js";
import { playersAfter } from "../game/state.js";
import { dice } from "../ui/dice.js";
import { el } from "../ui/dom.js";
import { formatPoints, nameOf } from "../ui/format.js";
import { notify } from "../ui/messages.js";
import { doubtAbout } from "./coach.js";

/**
 * Return whether no person would play again if a turn ended with these points. AIs may still have
 * turns, but they play too fast for anyone to undo.
 * @param {GameState} state
 * @param {number} seat
 * @param {number} points
 */
function endsGame(state, seat, points) {
  const { target, first_to_target } = state.setup.rules;
  const reaches = state.players[seat].score + points >= target;
  if (first_to_target) return reaches;
  if (!state.finalRound && !reaches) return false;
  const seats = state.players.length;
  /** @param {number} other */
  const distance = (other) => (other - seat + seats) % seats || seats;
  const end = distance(state.finalRound?.seat ?? seat);
  return !playersAfter(state, seat).some((it) => it.kind === "human" && distance(it.seat) < end);
}

/**
 * Describe an entry of real dice if it would end the game. Return null if it would not.
 * @param {GameState} state
 * @param {number} seat
 * @param {Move} move
 * @param {number} points
 * @returns {Promise<Child[] | null>}
 */
async function lastEntry(state, seat, { faces, positions }, points) {
  const { players, setup } = state;
  if (!setup.real_dice || positions || !endsGame(state, seat, points)) return null;
  if (faces && (await scoreDice(faces, setup.rules)).options.length) return null;
  const total = formatPoints(players[seat].score + points);
  const entry = faces
    ? [" rolls ", dice(faces, setup.rules.pips), " and greeds out."]
    : [points ? ` banks ${formatPoints(points)}, for a total of ${total}.` : " greeds out."];
  return [nameOf(players[seat]), ...entry];
}

/** @type {{dialog: HTMLDialogElement, state: GameState} | undefined} */
let asked;

/** Withdraw the question if the game has moved on, as after a timeout. @param {GameState} state */
export function closeStaleQuestion(state) {
  if (asked?.state !== state) asked?.dialog.close();
}

/**
 * @param {Element} table
 * @param {GameState} state
 * @param {Child[] | null} doubt
 * @param {Child[] | null} entry
 */
function ask(table, state, doubt, entry) {
  const [title, yes] = entry ? ["End the game?", "End the game"] : ["Are you sure?", "Go ahead"];
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "card question", "aria-label": title, "aria-describedby": "question" },
    el("h2", {}, title),
    el(
      "div",
      { class: "stack", id: "question" },
      entry && el("p", {}, ...entry),
      doubt && el("p", {}, ...doubt),
      entry &&
        el("p", { class: "small" }, "This is the last entry. A finished game cannot be undone."),
    ),
    el(
      "div",
      { class: "row" },
      el("button", { class: doubt && "gold", onclick: () => dialog.close() }, "Go back"),
      el("button", { class: !doubt && "gold", onclick: () => dialog.close("yes") }, yes),
    ),
  );
  asked = { dialog, state };
  table.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    };
  });
}

/**
 * Send a move, unless there is a reason to ask first and the player goes back.
 * @param {Match} match
 * @param {Action} action
 * @param {Move} move
 * @param {number} points What the move banks. It is 0 for a roll or a greed out.
 */
export async function playOrAsk(match, action, move, points) {
  const { state, playableTurn: turn } = match;
  if (!turn) return;
  const table = document.querySelector(".table");
  // The checks may need the server, so the move counts as pending and a second tap does nothing.
  match.pending = action;
  match.refresh();
  const reasons = await Promise.all([
    doubtAbout(state, turn, action, move, points),
    lastEntry(state, turn.seat, move, points),
  ]).catch(notify);
  match.pending = null;
  match.refresh();
  if (!reasons || !table?.isConnected) return;
  if (reasons.some(Boolean) && match.state === state && !(await ask(table, state, ...reasons)))
    return;
  await match.play(action, { ...move, expected_version: state.last.version });
}
