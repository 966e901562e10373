/** @import {Match} from "./match.js" */
import { serverNow } from "../api/time.js";
import { liveTurn } from "../game/scene.js";
import { el } from "../parts/dom.js";
import { announce } from "../parts/notices.js";

const HURRY_SECONDS = 10;
const TICK_MS = 250;

/** @param {number} seconds */
function face(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * Counts down to the deadline of the turn on show.
 * @param {Match} match
 * @param {AbortSignal} signal
 */
export function turnClock(match, signal) {
  const element = el("span", { class: "clock", role: "timer", "aria-label": "Time left" });
  let warnedOf = 0;

  function draw() {
    const deadline = liveTurn(match.scene)?.deadline;
    element.hidden = !deadline;
    if (!deadline) return;
    const whole = match.scene.setup.turn_seconds ?? 0;
    // Rounded down, and still true at the next tick.
    const seconds = Math.floor((deadline - serverNow() - TICK_MS) / 1000);
    const left = Math.max(0, Math.min(whole, seconds));
    element.textContent = face(left);
    element.classList.toggle("hurry", left <= HURRY_SECONDS);
    if (left <= HURRY_SECONDS && match.isMyTurn && warnedOf !== deadline) {
      warnedOf = deadline;
      announce(`${left} seconds left.`);
    }
  }

  if (match.scene.setup.turn_seconds) {
    const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : draw()), TICK_MS);
  }
  return { element, draw };
}
