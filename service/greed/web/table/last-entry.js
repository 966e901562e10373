// A finished game cannot be undone, so with real dice the table asks before an entry that ends it.

/** @import {Action, Move} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
/** @import {Match} from "./match.js" */
import { scoreDice } from "../api/routes.js";
import { playersAfter } from "../game/state.js";
import { dice } from "../ui/dice.js";
import { el } from "../ui/dom.js";
import { formatPoints, nameOf } from "../ui/format.js";
import { notify } from "../ui/messages.js";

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

/** @param {GameState} state @param {number} seat @param {Move} move @param {number} points */
function ask({ players, setup }, seat, { faces }, points) {
  const total = formatPoints(players[seat].score + points);
  const entry = faces
    ? [" rolls ", dice(faces, setup.rules.pips), " and greeds out."]
    : [points ? ` banks ${formatPoints(points)}, for a total of ${total}.` : " greeds out."];
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "card", "aria-label": "End the game?" },
    el("h2", {}, "End the game?"),
    el("p", {}, nameOf(players[seat]), ...entry),
    el("p", { class: "small" }, "This is the last entry. A finished game cannot be undone."),
    el(
      "div",
      { class: "row" },
      el("button", { onclick: () => dialog.close() }, "Go back"),
      el("button", { class: "gold", onclick: () => dialog.close("end") }, "End the game"),
    ),
  );
  document.querySelector(".table")?.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue === "end");
    };
  });
}

/**
 * Send a move that may end the turn. With real dice, ask first if it would end the game.
 * @param {Match} match
 * @param {Action} action
 * @param {Move} move
 * @param {number} points What the move banks. It is 0 for a roll or a greed out.
 */
export async function playOrAsk(match, action, move, points) {
  const { state, playableTurn: turn } = match;
  if (!turn) return;
  const expected_version = state.last.version;
  if (state.setup.real_dice && endsGame(state, turn.seat, points)) {
    const scored = move.faces && (await scoreDice(move.faces, state.setup.rules).catch(notify));
    if (move.faces && !scored) return;
    if (!scored?.options.length && !(await ask(state, turn.seat, move, points))) return;
  }
  await match.play(action, { ...move, expected_version });
}
