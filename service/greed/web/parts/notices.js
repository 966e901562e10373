/** @import {Child} from "./dom.js" */
import { codeOf, explain } from "../api/client.js";
import { connection } from "../api/connection.js";
import { byId, el, fill } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 8;
const OUTAGES = ["unreachable", "store_unavailable", "rate_limited"];

let aboutAnOutage = false;
connection.addEventListener("answered", () => aboutAnOutage && clearNotice());

/**
 * Shows what went wrong, until it is dismissed, the player moves on or the outage is over.
 * @param {unknown} error
 */
export function notify(error) {
  aboutAnOutage = OUTAGES.includes(codeOf(error));
  const dismiss = el("button", { class: "quiet", onclick: clearNotice }, "Dismiss");
  fill(byId("notice"), el("span", {}, explain(error)), dismiss);
}

export function clearNotice() {
  fill(byId("notice"));
}

/**
 * Speaks through a screen reader.
 * @param {Child[]} words
 */
export function announce(...words) {
  const announcer = byId("announcer");
  announcer.append(el("p", {}, ...words));
  if (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}
