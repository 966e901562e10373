// Works out each player's range of places in a league, from the margins of their results.

import type { Standing } from "greed-client";

export type Order = "mistakes" | "wins";

export interface Range {
  low: number;
  high: number;
}

/**
 * Return the 95% interval of a player's win rate or mistakes, or null if it is too early to say.
 */
export function intervalOf(row: Standing, order: Order): Range | null {
  if (order === "wins") return { low: row.win_rate_low, high: row.win_rate_high };
  const { mistakes, mistakes_margin: margin } = row;
  if (row.provisional || mistakes === null || margin === null) return null;
  return { low: Math.max(0, mistakes - margin), high: mistakes + margin };
}

/**
 * Return the places that each player could hold. One player is ahead of another only if their
 * intervals do not overlap. A player with no interval has no place.
 */
export function placesOf(intervals: (Range | null)[], order: Order): (Range | null)[] {
  const placed = intervals.filter((interval) => interval !== null);
  return intervals.map((mine) => {
    if (!mine) return null;
    const higher = placed.filter((other) => other.low > mine.high).length;
    const lower = placed.filter((other) => other.high < mine.low).length;
    const [ahead, behind] = order === "wins" ? [higher, lower] : [lower, higher];
    return { low: 1 + ahead, high: placed.length - behind };
  });
}
