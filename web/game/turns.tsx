// Divides a log into turns, and names them as players do: "Ada’s 3rd turn".

import type { Game } from "greed-client";
import { Name, ordinal } from "../ui/format.js";
import { effectiveEvents, type Moment, type ShownTurn } from "./moment.js";

export interface PlayedTurn {
  seat: number;
  /** The number and the version of its `turn_started`. */
  number: number;
  startedAt: number;
  /** Which of its player's turns it was, counted from 1. */
  nth: number;
  /** The version of its first roll, if it had one. */
  rolledAt?: number;
  /** The points that were banked, after any correction. It is null if the turn had no result. */
  points: number | null;
  penalty: number;
  corrected: boolean;
  /** The type of the event that ended it, or null while it is being played. */
  ended: ShownTurn["ended"];
}

const NO_RESULT = { points: null, penalty: 0, corrected: false, ended: null };

/** Return the turns that led to this moment, without what was undone. */
export function turnsOf(moment: Moment): PlayedTurn[] {
  const turns: PlayedTurn[] = [];
  const taken = moment.game.players.map(() => 0);
  for (const event of effectiveEvents(moment)) {
    const turn = turns[turns.length - 1];
    switch (event.type) {
      case "turn_started": {
        const { seat, number, version: startedAt } = event;
        turns.push({ seat, number, startedAt, nth: ++taken[seat], ...NO_RESULT });
        break;
      }
      case "dice_rolled":
        turn.rolledAt ??= event.version;
        break;
      case "turn_banked":
      case "greeded_out":
      case "turn_timed_out":
        turn.points = event.type === "turn_banked" ? event.points : 0;
        turn.ended = event.type;
        break;
      case "player_resigned":
        if (turn?.seat === event.seat) turn.ended ??= event.type;
        break;
      case "penalty_paid":
        turn.penalty = event.points;
        break;
      case "turn_corrected": {
        const earlier = turns.findLast(({ number }) => number === event.number);
        if (earlier) Object.assign(earlier, { points: event.points, corrected: true });
      }
    }
  }
  return turns;
}

export const turnAt = (turns: PlayedTurn[], version: number) =>
  turns.findLast(({ startedAt }) => startedAt <= version);

export function WhoseTurn({ game, turn }: { game: Game; turn: PlayedTurn }) {
  return (
    <>
      <Name player={game.players[turn.seat]} />
      ’s {ordinal(turn.nth)} turn
    </>
  );
}
