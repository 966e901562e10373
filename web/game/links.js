// Builds and reads links. Everything in them is in the URL fragment.

/** @import {NamedRules} from "../api/types.js" */
import { codeOf } from "../api/client.js";
import { explainRules } from "../api/routes.js";
/** @typedef {Record<string, string | number>} Fields */

/** @param {Fields} fields */
export function fragment(fields) {
  const pairs = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams(pairs)}`;
}

/**
 * Return a full URL, for sharing.
 * @param {Fields} fields
 */
export function address(fields) {
  return location.origin + location.pathname + fragment(fields);
}

/** The fragment of the screen that is shown. */
let shown = location.hash;
addEventListener("hashchange", () => {
  shown = location.hash;
});

/**
 * Change the address without leaving the screen. This does nothing if the player has just followed
 * a link: the address changes at once, but the page hears of it later.
 * @param {string} hash
 */
export function replaceAddress(hash) {
  if (location.hash !== shown) return;
  history.replaceState(null, "", hash);
  shown = location.hash;
}

/**
 * Load the current screen again.
 * @param {string} [notice] A message that tells the player why.
 */
export function reloadScreen(notice) {
  dispatchEvent(new CustomEvent("hashchange", { detail: notice }));
}

export const NAME_LENGTH = 40;
const DAMAGED =
  "This link to a scoring table is damaged. It was cut short or changed, so ask for it again.";

/**
 * Return a link that holds the whole scoring table, so that no server has to store it. The rules
 * come last, so a truncated link fails to parse.
 * @param {NamedRules} table
 */
export function scoringTableLink({ name, rules }) {
  return address({ table: name, rules: encode(rules) });
}

/** Return a link to the strategy card for these rules. @param {NamedRules["rules"]} rules */
export const strategyLink = (rules) => fragment({ strategy: encode(rules) });

/** @param {NamedRules["rules"]} rules */
const encode = (rules) => btoa(JSON.stringify(rules)).replace(/=+$/, "");

/**
 * Return the scoring table in a link, after the server has validated it.
 * @param {URLSearchParams} link
 * @returns {Promise<NamedRules>}
 */
export async function scoringTableIn(link) {
  const given = decode(link.get("rules") ?? "");
  if (!(given instanceof Object)) throw new Error(DAMAGED);
  const { rules } = await explainRules(given).catch((error) => {
    throw codeOf(error) === "invalid_request" ? new Error(DAMAGED) : error;
  });
  return { name: (link.get("table") ?? "").slice(0, NAME_LENGTH), rules };
}

/** Return the rules in a link, or null if they are damaged. @param {string} text */
export function decode(text) {
  try {
    return JSON.parse(atob(text));
  } catch {
    return null;
  }
}
