// Looks things up in a game's log. The service supplies the game itself, so nothing here applies
// an event or knows a rule.

import type { Face, Game, GameEvent, Player } from "greed-client";

/** A game as it stood after one of its events. `log` may go on past that event. */
export interface Moment {
  game: Game;
  log: GameEvent[];
}

type EventOf<Type extends GameEvent["type"]> = Extract<GameEvent, { type: Type }>;

/** Return the event that led to this moment. */
export const lastEvent = ({ game, log }: Moment) => log[game.version - 1];

/** Yield the events up to `version`, latest first, and skip those that were undone. */
function* backwards(log: GameEvent[], version: number): Generator<GameEvent> {
  while (version > 0) {
    const event = log[version - 1];
    if (event.type !== "move_undone") yield event;
    version = event.type === "move_undone" ? event.back_to : version - 1;
  }
}

/** Return the events that led to this moment, in order, without those that were undone. */
export const effectiveEvents = ({ game, log }: Moment) =>
  [...backwards(log, game.version)].reverse();

/** Return the latest event of this type, up to `version`, that had not been undone by then. */
export function latest<Type extends GameEvent["type"]>(
  log: GameEvent[],
  version: number,
  type: Type,
) {
  for (const event of backwards(log, version)) {
    if (event.type === type) return event as EventOf<Type>;
  }
}

/** The turn on the table. Unlike `game.turn`, it stays after it ends, until the next one starts. */
export interface ShownTurn {
  seat: number;
  /** The version of its `turn_started`. */
  startedAt: number;
  points: number;
  kept: EventOf<"dice_set_aside">[];
  /** The latest roll, and its version. They are empty and 0 before the first roll. */
  roll: Face[];
  rolledAt: number;
  /** The positions that were set aside from that roll. */
  taken: number[];
  /** Whether it is a hot roll, and nothing has been set aside from it yet. */
  hot: boolean;
  /** The points that were carried over from the turn before. */
  carried: number;
  /** Whether its result was entered as a number, without the dice. */
  recorded: boolean;
  ended: "turn_banked" | "greeded_out" | "turn_timed_out" | "player_resigned" | null;
}

/** Return the turn that is on the table at `version`, or null if no turn has started. */
export function shownTurn({ game, log }: Moment, version = game.version): ShownTurn | null {
  const events: GameEvent[] = [];
  for (const event of backwards(log, version)) {
    events.unshift(event);
    if (event.type === "turn_started") break;
  }
  const [start] = events;
  if (start?.type !== "turn_started") return null;
  const all = <Type extends GameEvent["type"]>(...types: Type[]) =>
    events.filter(
      (it): it is EventOf<Type> =>
        types.includes(it.type as Type) && "seat" in it && it.seat === start.seat,
    );
  const roll = all("dice_rolled").at(-1);
  const kept = all("dice_set_aside");
  const taken = kept.find(({ version }) => roll && version > roll.version)?.positions ?? [];
  const carried = all("carried_over")[0]?.points ?? 0;
  const [recorded] = all("turn_recorded");
  const [end] = all("turn_banked", "greeded_out", "turn_timed_out", "player_resigned");
  return {
    seat: start.seat,
    startedAt: start.version,
    points: recorded?.points || (kept.at(-1)?.turn_points ?? carried),
    kept,
    roll: roll?.faces ?? [],
    rolledAt: roll?.version ?? 0,
    taken,
    hot: Boolean(roll?.hot) && !taken.length,
    carried,
    recorded: Boolean(recorded),
    ended: end?.type ?? null,
  };
}

/** Return the player in the lead. In a tie, that is the one who reached the score first. */
export function leader(moment: Moment): Player {
  const events = effectiveEvents(moment);
  const reachedAt = ({ seat }: Player) =>
    events.findLast((it) => "score" in it && it.seat === seat)?.version ?? 0;
  const playing = moment.game.players.filter(({ resigned }) => !resigned);
  return playing.sort((a, b) => b.score - a.score || reachedAt(a) - reachedAt(b))[0];
}

/** Return the players who are still in the game, in the order that they play after this seat. */
export const playersAfter = ({ players }: Game, seat: number) =>
  [...players.slice(seat + 1), ...players.slice(0, seat)].filter(({ resigned }) => !resigned);

/** Return how many turns in a row a player has just lost to the clock. */
export function timeoutsInARow({ game, log }: Moment, seat: number) {
  let timeouts = 0;
  for (const event of backwards(log, game.version)) {
    if (!("seat" in event) || event.seat !== seat) continue;
    if (event.type === "turn_banked" || event.type === "greeded_out") break;
    if (event.type === "turn_timed_out") timeouts++;
  }
  return timeouts;
}
