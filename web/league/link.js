import { fragment } from "../game/links.js";
import { el } from "../ui/dom.js";

/**
 * Build the link from a game to its league's page, if it is in a league.
 * @param {{game_id: string, league?: string}} setup
 */
export function leagueLink({ game_id, league }) {
  if (!league) return null;
  const text = el("span", {}, "League table: ", el("bdi", {}, league));
  return el("a", { class: "button", href: fragment({ league: game_id }) }, text);
}
