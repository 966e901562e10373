/** @import {Match} from "./match.js" */
import { serverNow } from "../api/time.js";
import { liveTurn } from "../game/state.js";
import { el } from "../ui/dom.js";
import { announce } from "../ui/messages.js";

const HURRY_SECONDS = 10;
const TICK_MS = 250;

/** @param {number} seconds */
function face(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Count down to the deadline of the turn that is shown.
 * @param {Match} match
 * @param {AbortSignal} signal
 */
export function turnClock(match, signal) {
  const element = el("span", { class: "clock", role: "timer", "aria-label": "Time left" });
  let warnedOf = 0;

  function draw() {
    const deadline = liveTurn(match.state)?.deadline;
    element.hidden = !deadline;
    if (!deadline) return;
    const whole = match.state.setup.turn_seconds ?? 0;
    // Round down and subtract a tick, so that the clock never shows more time than is left.
    const seconds = Math.floor((deadline - serverNow() - TICK_MS) / 1000);
    const left = Math.max(0, Math.min(whole, seconds));
    element.textContent = face(left);
    element.classList.toggle("hurry", left <= HURRY_SECONDS);
    if (left <= HURRY_SECONDS && match.isMyTurn && warnedOf !== deadline) {
      warnedOf = deadline;
      announce(`${left} seconds left.`);
    }
  }

  if (match.state.setup.turn_seconds) {
    const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : draw()), TICK_MS);
  }
  return { element, draw };
}
