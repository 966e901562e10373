// Builds and reads links. Everything in them is in the URL fragment.

import type { Rules } from "greed-client";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import type { NamedRules } from "./storage.js";

export type Fields = Record<string, string | number>;

export function fragment(fields: Fields) {
  const pairs = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams(pairs)}`;
}

/** Return a full URL, for sharing. */
export function address(fields: Fields) {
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
 */
export function replaceAddress(hash: string) {
  if (location.hash !== shown) return;
  history.replaceState(null, "", hash);
  shown = location.hash;
}

/** Load the current screen again. `notice` tells the player why. */
export function reloadScreen(notice?: string) {
  dispatchEvent(new CustomEvent("hashchange", { detail: notice }));
}

export const NAME_LENGTH = 40;
const DAMAGED =
  "This link to a scoring table is damaged. It was cut short or changed, so ask for it again.";

/**
 * Return a link that holds the whole scoring table, so that no server has to store it. The rules
 * come last, so a truncated link fails to parse.
 */
export function scoringTableLink({ name, rules }: NamedRules) {
  return address({ table: name, rules: encodeRules(rules) });
}

/** Return a link to the strategy card for these rules. */
export const strategyLink = (rules: Rules) => fragment({ strategy: encodeRules(rules) });

const encodeRules = (rules: Rules) => btoa(JSON.stringify(rules)).replace(/=+$/, "");

/** Return the scoring table in a link, after the server has validated it. */
export async function scoringTableIn(link: URLSearchParams): Promise<NamedRules> {
  const given = decodeRules(link.get("rules") ?? "");
  if (!(given instanceof Object)) throw new Error(DAMAGED);
  const { rules } = await client.explainRules({ rules: given }).catch((error) => {
    throw codeOf(error) === "invalid_request" ? new Error(DAMAGED) : error;
  });
  return { name: (link.get("table") ?? "").slice(0, NAME_LENGTH), rules };
}

/** Return the rules in a link, or null if they are damaged. */
export function decodeRules(text: string) {
  try {
    return JSON.parse(atob(text));
  } catch {
    return null;
  }
}
