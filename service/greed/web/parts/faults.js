// What is wrong with a form, beside the field at fault.

import { Problem } from "../api/client.js";
import { el } from "./dom.js";

// The API's own words for these are meant for a programmer.
/** @type {[RegExp, string][]} */
const REWORDED = [
  [/^Must be 1 to (\d+) characters.*/, "A name needs 1 to $1 characters."],
  [/^Must hold a visible.*/, "A name needs a letter or a sign that can be seen."],
  [/^Must (not hold control|be Unicode).*/, "This name has a hidden character. Type it afresh."],
];

let made = 0;

/** @param {string} message */
export function nameFault(message) {
  const match = REWORDED.find(([pattern]) => pattern.test(message));
  return match ? message.replace(...match) : message;
}

/**
 * @param {HTMLElement} input
 * @param {string} words
 */
export function showFault(input, words) {
  const fault = el("p", { class: "fault", role: "alert", id: `fault-${++made}` }, words);
  const row = input.closest(".seat, .setting, .field-row") ?? input;
  row.after(fault);
  input.ariaInvalid = "true";
  input.setAttribute("aria-describedby", fault.id);
  input.closest("details")?.setAttribute("open", "");
  input.focus({ preventScroll: true });
  row.scrollIntoView({ block: "center" });
}

/**
 * @param {string} path As a problem's `errors` names the field.
 * @param {HTMLElement} input
 * @param {(message: string) => string} reword
 */
export const field = (path, input, reword) => ({ path, input, reword });

/**
 * Puts each of the server's reasons beside its field, and says whether there was any.
 * @param {unknown} error
 * @param {ReturnType<typeof field>[]} fields
 */
export function showRefusal(error, fields) {
  const errors = error instanceof Problem ? error.errors : {};
  const wrong = fields.filter(({ path }) => errors[path]);
  // Backwards, so that the focus ends on the first.
  for (const { path, input, reword } of wrong.reverse()) showFault(input, reword(errors[path][0]));
  return wrong.length > 0;
}

/** @param {Element} form */
export function clearFaults(form) {
  for (const fault of form.querySelectorAll(".fault")) fault.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}
