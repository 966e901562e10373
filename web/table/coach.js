// Finds a reason to question a move: it loses for certain, or the coach is on and it is costly.

/** @import {Action, Move, Play, Turn} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "../ui/dom.js" */
import { getHint } from "../api/routes.js";
import { leader } from "../game/state.js";
import { preference, savePreference } from "../game/storage.js";
import { factsLine } from "../ui/advice.js";
import { el } from "../ui/dom.js";
import { describePlay, formatPoints } from "../ui/format.js";
import { notify } from "../ui/messages.js";
import { facesAt } from "./selection.js";

const ASKS_ABOVE = 0.02;
// The move waits for the hint, and the turn's clock may be running.
const HINT_TIMEOUT_SECONDS = 3;

const isOn = () => preference("coach") === "on";

export function coachSetting() {
  const input = el("input", { type: "checkbox", role: "switch", class: "switch", checked: isOn() });
  input.onchange = () => savePreference("coach", input.checked ? "on" : "off");
  const help = el("span", { class: "small" }, "Asks before a costly move");
  return el("label", { class: "setting" }, el("span", {}, "Coach ", help), input);
}

/**
 * Find a player's move among the ranked ones. Dice with the same faces are the same move.
 * @param {Play[]} moves
 * @param {Turn} turn
 * @param {Action} action A set-aside counts as a roll, because the Roll button sends it.
 * @param {Move} move
 */
export function findPlay(moves, turn, action, { set_aside, positions, carry_over }) {
  const kept = facesAt(turn, set_aside ?? positions ?? []).join();
  return moves.find(
    (play) =>
      (play.then === "bank") === (action === "bank") &&
      Boolean(play.carry_over) === Boolean(carry_over) &&
      facesAt(turn, play.set_aside ?? []).join() === kept,
  );
}

/**
 * Say why the player should think again, or return null.
 * @param {GameState} state
 * @param {Turn} turn
 * @param {Action} action
 * @param {Move} move
 * @param {number} points What the move banks.
 * @returns {Promise<Child[] | null>}
 */
export async function doubtAbout(state, turn, action, move, points) {
  const [total, toBeat] = [state.players[turn.seat].score + points, leader(state).score];
  const fallsShort = state.finalRound !== null && points > 0 && total <= toBeat;
  const totals = `${formatPoints(total)} does not beat ${formatPoints(toBeat)}`;
  const lastTurn = fallsShort ? [`This is your last turn, and ${totals}.`] : null;
  // Real dice that are being entered have been thrown already, so it is too late for advice.
  const isChoice = action !== "record" && !move.faces && (turn.phase !== "roll" || turn.carry);
  if (!isChoice || !(fallsShort || isOn())) return lastTurn;

  // A game must go on even if there is no advice.
  const once = { attempts: 1, timeoutSeconds: HINT_TIMEOUT_SECONDS };
  const hint = await getHint(state.setup.game_id, once).catch(() => null);
  if (!hint && !fallsShort) notify("The coach could not check that move.");
  const play = hint && findPlay(hint.moves, turn, action, move);
  if (!hint || !play) return lastTurn;
  if (play.loses_for_certain) return [`This bank loses for certain: ${totals}.`];

  const [best] = hint.moves;
  const cost = best.win_probability - play.win_probability;
  if (!isOn() || cost <= ASKS_ABOVE) return null;
  const size = `${hint.exact ? "" : "about "}${(cost * 100).toFixed(1)}`;
  const [verb, ...rest] = describePlay(best, turn.roll, state.setup.rules.pips);
  return [
    `Coach: that gives up ${size} points of your chance of winning. It is better to `,
    String(verb).toLowerCase(),
    ...rest,
    `. ${factsLine(best)}`,
  ];
}
