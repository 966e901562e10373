// Draws a league's standings.

/** @import {Order, Standing} from "../api/types.js" */
/** @import {Range} from "./places.js" */
import { isMe } from "../game/account.js";
import { el } from "../ui/dom.js";
import { formatPercent } from "../ui/format.js";
import { intervalOf, placesOf } from "./places.js";
import { nameIn, whoItIs, winRateRange } from "./standing.js";

/** @param {string | false} text */
const small = (text) => text && el("span", { class: "small" }, ` ${text}`);

/** @param {Range | null} place */
function placeText(place) {
  if (!place) return "Too early";
  return place.low === place.high ? String(place.low) : `${place.low}–${place.high}`;
}

/** Draw an interval on a scale from 0 to `end`. @param {Range} interval @param {number} end */
function bar({ low, high }, end) {
  const element = el("span", { class: "interval" }, el("i"));
  element.style.setProperty("--low", String(low / end));
  element.style.setProperty("--high", String(high / end));
  return element;
}

/** @param {Standing} row */
function figures(row) {
  const { wins, games, mistakes, mistakes_margin: margin } = row;
  return [
    el("td", {}, `${wins} of ${games}`, small(winRateRange(row))),
    el(
      "td",
      {},
      mistakes === null ? "No data" : formatPercent(mistakes),
      small(margin !== null && `±${formatPercent(margin)}`),
    ),
  ];
}

/** @param {Standing[]} rows @param {(Range | null)[]} places */
function summary(rows, places) {
  const placed = places.filter((place) => place !== null);
  if (placed.length < 2) return ["There are too few games to compare the players."];
  if (placed.every(({ low }) => low === 1))
    return ["Too close to call: all the margins overlap, so the games show no order yet."];
  const leader = rows.find((_, at) => places[at]?.high === 1);
  if (!leader) return ["No clear leader: the margins at the top overlap."];
  const rivals = placed.length < rows.length ? " the others who have enough games" : "";
  return [el("bdi", {}, nameIn(leader)), ` clearly leads${rivals}.`];
}

/** @param {Standing[]} rows All of the league's rows, in this order. @param {Order} order */
export function leagueTable(rows, order) {
  const intervals = rows.map((row) => intervalOf(row, order));
  const places = placesOf(intervals, order);
  const end = order === "wins" ? 1 : Math.max(0.01, ...intervals.map((it) => it?.high ?? 0));
  const sorted = { wins: "descending", mistakes: "ascending" };
  /** @param {string} title */
  const heading = (title) =>
    el("th", { scope: "col", "aria-sort": title.toLowerCase() === order && sorted[order] }, title);

  const body = rows.map((row, at) =>
    el(
      "tr",
      {},
      el("td", { class: "place" }, placeText(places[at])),
      el(
        "th",
        { scope: "row" },
        el("bdi", {}, nameIn(row)),
        small(isMe(row) && "Your account"),
        whoItIs(row),
        intervals[at] && bar(intervals[at], end),
      ),
      ...figures(row),
    ),
  );
  const head = el("tr", {}, ...["Place", "Player", "Wins", "Mistakes"].map(heading));
  return {
    summary: summary(rows, places),
    table: el(
      "table",
      { "aria-label": "Standings" },
      el("thead", {}, head),
      el("tbody", {}, ...body),
    ),
  };
}
