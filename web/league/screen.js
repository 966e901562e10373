// The page of a league. The id of any of its games opens it, with no account.

/** @import {Order, Standing} from "../api/types.js" */
import { getGame, listLeagueStandings } from "../api/routes.js";
import { address, fragment, replaceAddress } from "../game/links.js";
import { refreshWhileVisible } from "../home/lobby.js";
import { el, fill } from "../ui/dom.js";
import { notify } from "../ui/messages.js";
import { shareField } from "../ui/share.js";
import { leagueTable } from "./table.js";

// A whole class may watch from one address, and so share one rate limit.
const REFRESH_MS = 30_000;
const EMPTY = "No game counts yet. A game appears here shortly after somebody wins it.";
const PLACES =
  "A place such as 2–4 means that the player could be anywhere from second to fourth. Where two players’ margins overlap, the games do not show who is better, whichever row comes first.";
/** @type {Record<Order, string>} */
const MEASURES = {
  mistakes:
    "Mistakes are the chance of winning that a player gives away in an average game, so less is better. The bars show the 95% margins. To get a place, a player needs five games in which they made at least five decisions or resigned.",
  wins: "Rows are sorted by the number of wins, which is mostly luck. Places and bars go by the 95% margin of the share of games won.",
};

/**
 * Fetch every page, because a player's place depends on all the other rows.
 * @param {string} game
 * @param {Order} order
 */
async function allRows(game, order) {
  /** @type {Standing[]} */
  const rows = [];
  let cursor;
  do {
    const page = await listLeagueStandings(game, order, cursor);
    rows.push(...page.standings);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return rows;
}

/** @param {string} game @param {URLSearchParams} link @param {AbortSignal} signal */
export async function leagueScreen(game, link, signal) {
  if (!game) throw new Error("This link is damaged. Ask for it again.");
  /** @type {Order} */
  let order = link.get("order") === "wins" ? "wins" : "mistakes";
  let latestRequest = 0;
  let shown = "";
  const summary = el("p", { role: "status" });
  const [body, sharing] = [el("div", { class: "stack" }), el("div")];
  const buttons = /** @type {Order[]} */ (["mistakes", "wins"]).map((value) =>
    el("button", { value, onclick: () => load(value).catch(notify) }, `Sort by ${value}`),
  );

  /** @param {Order} wanted */
  async function load(wanted) {
    order = wanted;
    const request = ++latestRequest;
    const rows = await allRows(game, wanted);
    const content = JSON.stringify([wanted, rows]);
    // Drawing the same rows again would lose a screen reader's position in them.
    if (signal.aborted || request !== latestRequest || content === shown) return;
    shown = content;
    const drawn = leagueTable(rows, wanted);
    const notes = [PLACES, MEASURES[wanted]].map((text) => el("p", { class: "small" }, text));
    fill(summary, ...(rows.length ? drawn.summary : [EMPTY]));
    fill(body, ...(rows.length ? [drawn.table, ...notes] : []));
    for (const button of buttons) button.ariaPressed = String(button.value === wanted);
    const page = { league: game, order: wanted };
    replaceAddress(fragment(page));
    fill(sharing, shareField("Link to this table", address(page)));
  }

  const [{ league }] = await Promise.all([getGame(game), load(order)]);
  signal.throwIfAborted();
  document.title = `${league} · Greed`;
  refreshWhileVisible(() => load(order).catch(notify), signal, REFRESH_MS);
  return el(
    "section",
    { class: "card league" },
    el("h1", {}, "League: ", el("bdi", {}, league)),
    el("div", { class: "row" }, ...buttons),
    summary,
    body,
    sharing,
    el("a", { class: "button quiet", href: fragment({ game }) }, "Go to the game"),
  );
}
