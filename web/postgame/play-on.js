// "Play on from here": starts a new game from the totals at a moment of a replay.

/** @import {NewGame} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { startGame } from "../game/seats.js";
import { playersAfter } from "../game/state.js";
import { control, el, enable, fill, oneAtATime } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { notify } from "../ui/messages.js";

/**
 * Return who would play first: the player on turn, or the next one if the turn is over.
 * @param {GameState} state
 */
function firstPlayer(state) {
  const { turn, players, setup } = state;
  if (turn?.ended) return playersAfter(state, turn.seat)[0];
  return players[turn?.seat ?? setup.start?.seat ?? 0];
}

/** Return why no game can start from this moment, or "" if one can. @param {GameState} state */
function obstacle({ players, setup }) {
  const playing = players.filter(({ out, kind }) => !out && kind !== "open");
  if (playing.some(({ score }) => score >= setup.rules.target)) {
    return "Go back to a turn before anyone reached the target.";
  }
  const ready = playing.length > 1 && players.every(({ kind }) => kind !== "open");
  return ready ? "" : "Choose a turn with at least two players, and no open seat.";
}

/** @param {GameState} state @returns {NewGame} */
function gameFrom(state) {
  const playing = state.players.filter(({ out }) => !out);
  return {
    players: playing.map(({ kind, name, level }) => ({ kind, name, level: level ?? undefined })),
    rules: state.setup.rules,
    real_dice: state.setup.real_dice,
    start: { scores: playing.map(({ score }) => score), seat: playing.indexOf(firstPlayer(state)) },
  };
}

export function playOnButton() {
  /** @type {GameState} */
  let shown;
  const start = oneAtATime(() => startGame(gameFrom(shown)).catch(notify));
  const button = control(null, "", start, "Play on from here");
  const note = el("p", { class: "small" });

  /** @param {GameState} state */
  function draw(state) {
    shown = state;
    const reason = obstacle(state);
    enable(button, !reason);
    if (reason) fill(note, reason);
    else
      fill(
        note,
        "A new game on this device, from these totals. ",
        nameOf(firstPlayer(state)),
        " starts.",
      );
  }

  return { element: el("div", { class: "stack" }, button, note), draw };
}
