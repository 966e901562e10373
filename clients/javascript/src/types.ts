// The types that the client adds to those of schema.ts, which is generated from the OpenAPI spec.

import type * as Api from "./schema.js";

/**
 * An event that this version knows, so `event.type` narrows it. A newer service may send other
 * types. They are passed on unchanged, so ignore any type that you do not know.
 */
export type GameEvent = Exclude<Api.Event, Api.UnknownEvent>;

/** A reply whose `events` can be narrowed by their type. */
export type WithEvents<Reply> = Omit<Reply, "events"> & { events: GameEvent[] };

/** An event, and the game just after it. */
export interface Moment {
  event: GameEvent;
  game: Api.Game;
}

/** The body of each move, by the last part of its path. */
export interface Moves {
  roll: Api.RollRequest;
  "set-aside": Api.SetAsideRequest;
  bank: Api.BankRequest;
  resign: Api.MoveRequest;
  record: Api.RecordRequest;
  undo: Api.MoveRequest;
  correct: Api.CorrectRequest;
}

export type Action = keyof Moves;

/** The query parameters of an operation, such as `Query<"listGames">`. */
export type Query<Operation extends keyof Api.operations> = NonNullable<
  Api.operations[Operation]["parameters"]["query"]
>;
