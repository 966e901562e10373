// A scoring table as a link. It holds the whole table, so it needs nothing stored on a server.

/** @import {NamedRules} from "../api/types.js" */
import { codeOf } from "../api/client.js";
import { explainRules } from "../api/routes.js";
import { address } from "./links.js";

export const NAME_LENGTH = 40;
const DAMAGED =
  "This link to a scoring table is damaged: it was cut short or changed. Ask for it again.";

/** The rules come last, so that a link that is cut short cannot be read. @param {NamedRules} table */
export function linkTo({ name, rules }) {
  return address({ table: name, rules: btoa(JSON.stringify(rules)).replace(/=+$/, "") });
}

/** The link's table, as the server has checked it. @param {URLSearchParams} link
 * @returns {Promise<NamedRules>} */
export async function tableIn(link) {
  const given = decode(link.get("rules") ?? "");
  if (!given?.scoring) throw new Error(DAMAGED);
  const { rules } = await explainRules(given).catch((error) => {
    throw codeOf(error) === "invalid_request" ? new Error(DAMAGED) : error;
  });
  return { name: (link.get("table") ?? "").slice(0, NAME_LENGTH), rules };
}

/** @param {string} text */
function decode(text) {
  try {
    return JSON.parse(atob(text));
  } catch {
    return null;
  }
}
