// Draws a league's standings.

import type { Standing } from "greed-client";
import { isMe } from "../game/account.js";
import { formatPercent } from "../ui/format.js";
import { intervalOf, type Order, placesOf, type Range } from "./places.js";
import { nameIn, WhoItIs, winRateRange } from "./standing.js";

/** All of the league's rows, in this order. */
export interface League {
  rows: Standing[];
  order: Order;
}

const placesIn = ({ rows, order }: League) =>
  placesOf(
    rows.map((row) => intervalOf(row, order)),
    order,
  );

function placeText(place: Range | null) {
  if (!place) return "Too early";
  return place.low === place.high ? String(place.low) : `${place.low}–${place.high}`;
}

/** Say how much of an order the games show. */
export function verdict(league: League) {
  const { rows } = league;
  if (!rows.length)
    return "No game counts yet. A game appears here shortly after somebody wins it.";
  const places = placesIn(league);
  const placed = places.filter((place) => place !== null);
  if (placed.length < 2) return "There are too few games to compare the players.";
  if (placed.every(({ low }) => low === 1)) {
    return "Too close to call: all the margins overlap, so the games show no order yet.";
  }
  const leader = rows.find((_, at) => places[at]?.high === 1);
  if (!leader) return "No clear leader: the margins at the top overlap.";
  const rivals = placed.length < rows.length ? " the others who have enough games" : "";
  return [<bdi>{nameIn(leader)}</bdi>, ` clearly leads${rivals}.`];
}

export function LeagueTable({ rows, order }: League) {
  const places = placesIn({ rows, order });
  const highs = rows.map((row) => intervalOf(row, order)?.high ?? 0);
  const scale = order === "wins" ? 1 : Math.max(0.01, ...highs);
  return (
    <table aria-label="Standings">
      <thead>
        <tr>
          <th scope="col">Place</th>
          <th scope="col">Player</th>
          <th scope="col" aria-sort={order === "wins" ? "descending" : undefined}>
            Wins
          </th>
          <th scope="col" aria-sort={order === "mistakes" ? "ascending" : undefined}>
            Mistakes
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, at) => (
          <tr>
            <td class="place">{placeText(places[at])}</td>
            <th scope="row">
              <bdi>{nameIn(row)}</bdi>
              {isMe(row) && <span class="small"> Your account</span>}
              <WhoItIs standing={row} />
              <Bar interval={intervalOf(row, order)} scale={scale} />
            </th>
            <td>
              {row.wins} of {row.games}
              <span class="small"> {winRateRange(row)}</span>
            </td>
            <td>
              {row.mistakes === null ? "No data" : formatPercent(row.mistakes)}
              {row.mistakes_margin !== null && (
                <span class="small"> ±{formatPercent(row.mistakes_margin)}</span>
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Draw an interval on a line from 0 to `scale`. */
function Bar({ interval, scale }: { interval: Range | null; scale: number }) {
  if (!interval) return null;
  return (
    <span
      class="interval"
      style={{ "--low": interval.low / scale, "--high": interval.high / scale }}
    >
      <i />
    </span>
  );
}
