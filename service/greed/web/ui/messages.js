// Error messages for the player, and announcements for screen readers.

/** @import {Child} from "./dom.js" */
import { codeOf, messageOf } from "../api/client.js";
import { connection } from "../api/connection.js";
import { byId, el, fill } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 8;
const OUTAGES = ["unreachable", "store_unavailable", "rate_limited"];

let aboutAnOutage = false;
connection.addEventListener("answered", () => aboutAnOutage && clearNotice());

// An error is about the player's last action, so their next action clears it.
for (const type of ["click", "change"]) {
  /** @param {Event} event */
  const clear = ({ target }) =>
    target instanceof Element && target.closest("button, input, select") && clearNotice();
  addEventListener(type, clear, { capture: true });
}

/**
 * Show an error until the player does something else, or the outage is over.
 * @param {unknown} error
 */
export function notify(error) {
  aboutAnOutage = OUTAGES.includes(codeOf(error));
  const dismiss = el("button", { class: "quiet", onclick: clearNotice }, "Dismiss");
  fill(byId("notice"), el("span", {}, messageOf(error)), dismiss);
}

export function clearNotice() {
  fill(byId("notice"));
}

/**
 * Send text to screen readers.
 * @param {Child[]} words
 */
export function announce(...words) {
  const announcer = byId("announcer");
  announcer.append(el("p", {}, ...words));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
