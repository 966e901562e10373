// Arranges a game's turns as a score sheet: a column for each player.

import type { Moment } from "../game/moment.js";
import { type PlayedTurn, turnsOf } from "../game/turns.js";

export interface Line extends PlayedTurn {
  points: number;
  /** The sum of the column down to this line. */
  total: number;
}

/** Return the columns in the order of play. */
export function columnsOf(moment: Moment) {
  const { players, start, status } = moment.game;
  // A resignation can end the game in the middle of another player's turn.
  const turns = turnsOf(moment).filter(({ ended }) => ended || status !== "finished");
  const columns = players.map((player) => {
    const lines: Line[] = [];
    let total = start?.scores[player.seat] ?? 0;
    for (const turn of turns.filter(({ seat }) => seat === player.seat)) {
      const points = turn.points ?? 0;
      total += points - turn.penalty;
      lines.push({ ...turn, points, total });
    }
    return { player, lines };
  });
  const first = start?.seat ?? 0;
  return [...columns.slice(first), ...columns.slice(0, first)];
}
