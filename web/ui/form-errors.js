// Shows each of a form's errors next to its field.

import { Problem } from "../api/client.js";
import { el } from "./dom.js";

// The API's messages for names are written for programmers, so players get these instead.
/** @type {[RegExp, string][]} */
const PLAYER_MESSAGES = [
  [/^Must be 1 to (\d+) characters.*/, "A name needs 1 to $1 characters."],
  [/^Must hold a visible.*/, "A name needs at least one visible character."],
  [
    /^Must (not hold control|be Unicode).*/,
    "This name has a hidden character. Type it again instead of pasting it.",
  ],
];

let made = 0;

/** @param {string} message */
export function nameError(message) {
  const match = PLAYER_MESSAGES.find(([pattern]) => pattern.test(message));
  return match ? message.replace(...match) : message;
}

/**
 * Show an error next to a field, until the player changes the field.
 * @param {HTMLElement} input
 * @param {string} words
 */
export function showError(input, words) {
  const fault = el("p", { class: "fault", role: "alert", id: `fault-${++made}` }, words);
  const row = input.closest(".seat, .setting, .field-row") ?? input;
  row.after(fault);
  input.ariaInvalid = "true";
  input.setAttribute("aria-describedby", fault.id);
  input.closest("details")?.setAttribute("open", "");
  input.focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
  input.addEventListener("input", () => clearError(input), { once: true });
}

/**
 * @param {string} path The field's key in the API's `errors`.
 * @param {HTMLElement} input
 * @param {(message: string) => string} reword
 */
export const field = (path, input, reword) => ({ path, input, reword });

/**
 * Show each of the server's errors next to its field, and return whether there were any.
 * @param {unknown} error
 * @param {ReturnType<typeof field>[]} fields
 */
export function showServerErrors(error, fields) {
  const errors = error instanceof Problem ? error.errors : {};
  const wrong = fields.filter(({ path }) => errors[path]);
  // Backwards, so that the focus ends on the first.
  for (const { path, input, reword } of wrong.reverse()) showError(input, reword(errors[path][0]));
  return wrong.length > 0;
}

/** @param {Element} input */
function clearError(input) {
  document.getElementById(input.getAttribute("aria-describedby") ?? "")?.remove();
  input.removeAttribute("aria-invalid");
  input.removeAttribute("aria-describedby");
}

/** @param {Element} form */
export function clearErrors(form) {
  for (const input of form.querySelectorAll("[aria-invalid]")) clearError(input);
  // A field that was removed from the form leaves its error behind.
  for (const fault of form.querySelectorAll(".fault")) fault.remove();
}
