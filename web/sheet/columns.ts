// Reads the score sheet out of a game's log: a column of turns for each player.

import type { Player } from "greed-client";
import { type Moment, standingEvents } from "../game/moment.js";

export interface Line {
  /** The turn's number in the game, by which it can be corrected. */
  number: number;
  /** The type of the event that ended the turn, or null while it is being played. */
  ended: string | null;
  points: number;
  penalty: number;
  corrected: boolean;
  /** The sum of the column down to this line. */
  total: number;
}

export interface Column {
  player: Player;
  lines: Line[];
}

/** Return the columns in the order of play. */
export function columnsOf(moment: Moment): Column[] {
  const { players, start } = moment.game;
  const columns = players.map((player): Column => ({ player, lines: [] }));
  for (const event of standingEvents(moment)) {
    const lines = ("seat" in event && columns[event.seat]?.lines) || [];
    const line = lines.at(-1) ?? ({} as Line);
    switch (event.type) {
      case "turn_started":
        lines.push({
          number: event.number,
          ended: null,
          points: 0,
          penalty: 0,
          corrected: false,
          total: 0,
        });
        break;
      case "turn_banked":
        line.ended = event.type;
        line.points = event.points;
        break;
      case "greeded_out":
      case "turn_timed_out":
      case "player_resigned":
        line.ended ??= event.type;
        break;
      case "penalty_paid":
        line.penalty = event.points;
        break;
      case "turn_corrected": {
        const earlier = lines.find(({ number }) => number === event.number);
        if (earlier) Object.assign(earlier, { points: event.points, corrected: true });
      }
    }
  }
  for (const { player, lines } of columns) {
    // A resignation can end the game in the middle of another player's turn.
    if (moment.game.status === "finished" && lines.at(-1)?.ended === null) lines.pop();
    let total = start?.scores[player.seat] ?? 0;
    for (const line of lines) {
      total += line.points - line.penalty;
      line.total = total;
    }
  }
  const first = start?.seat ?? 0;
  return [...columns.slice(first), ...columns.slice(0, first)];
}
