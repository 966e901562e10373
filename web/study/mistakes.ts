// Finds the mistakes in a review, and names their grades.

import type { GameEvent, Review, ReviewDecision } from "greed-client";
import { effectiveEvents, latest, type Moment } from "../game/moment.js";
import { isCostly } from "../ui/advice.js";

export interface Mistake {
  version: number;
  seat: number;
  cost: number;
  /** A review's grade, or the kind of forfeit, such as `resigned`. */
  grade: string;
  /** It is missing for a forfeit. */
  decision?: ReviewDecision;
}

/** The marks of chess notation, so that grades differ in more than their colour. */
const MARKS: Record<string, string> = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export const markFor = ({ grade }: Mistake) => MARKS[grade] ?? "✕";

/** Return the moves that were graded worse than "good", and the forfeits, in order of play. */
export function mistakesIn(review: Review, end: Moment): Mistake[] {
  const decisions = review.decisions.map((decision) => ({ ...decision, decision }));
  return [...decisions, ...forfeits(review, end)]
    .filter(({ cost }) => isCostly(cost))
    .sort((a, b) => a.version - b.version);
}

function forfeitIn(event: GameEvent, log: GameEvent[]) {
  if (event.type === "turn_timed_out") return { seat: event.seat, grade: "out_of_time" };
  if (event.type === "player_resigned") {
    return {
      seat: event.seat,
      grade: event.reason === "timed_out" ? "out_of_the_game" : "resigned",
    };
  }
  const abandoned = event.type === "game_finished" && event.reason === "abandoned";
  const idle = abandoned && latest(log, event.version, "turn_started");
  return idle ? { seat: idle.seat, grade: "never_played" } : null;
}

/** List resignations and timeouts. They count as mistakes, but the review's `decisions` omit them. */
function forfeits({ timeline }: Review, end: Moment): Mistake[] {
  const chances = new Map(timeline.map((step) => [step.version, step.win_probabilities]));
  const events = effectiveEvents(end);
  return events.flatMap((event, index) => {
    const forfeit = forfeitIn(event, end.log);
    if (!forfeit) return [];
    // If dice were set aside just before, count that as part of the same mistake.
    const before = events[index - 1];
    const kept = before.type === "dice_set_aside" && before.seat === forfeit.seat;
    const [from, to] = [events[index - (kept ? 2 : 1)], event].map(
      ({ version }) => chances.get(version)?.[forfeit.seat] ?? 0,
    );
    return [{ ...forfeit, version: event.version, cost: from - to }];
  });
}
