// What is wrong with a form, beside the field at fault.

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

/** @param {Element} form */
export function clearFaults(form) {
  for (const fault of form.querySelectorAll(".fault")) fault.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    input.removeAttribute("aria-describedby");
  }
}
