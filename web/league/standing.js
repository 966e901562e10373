// Text for a row of standings, which the league page and "Your record" share.

/** @import {Standing} from "../api/types.js" */
import { el } from "../ui/dom.js";
import { label } from "../ui/format.js";

/** @param {Standing} row */
export const nameIn = ({ level, display_name }) =>
  level ? `${label(level)} AI` : (display_name ?? "");

/** @param {Standing} row */
export const winRateRange = ({ win_rate_low, win_rate_high }) =>
  `${Math.round(win_rate_low * 100)}–${Math.round(win_rate_high * 100)}%`;

/**
 * Say what the name leaves out. A person can take an AI's name, and several people can share an
 * account.
 * @param {Standing} row
 */
export function whoItIs({ level, other_names }) {
  if (level) return el("span", { class: "small" }, " Computer player");
  if (!other_names) return null;
  const names = other_names.flatMap((name) => [", ", el("bdi", {}, name)]).slice(1);
  return el("span", { class: "small" }, " Includes this account’s games as ", ...names);
}
