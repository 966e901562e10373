// The JavaScript client for the Greed API. Start with client.ts, which has a method for each
// route. A `Table` plays one game, connection.ts retries requests, and feeds.ts follows events.

export { Client, type ClientOptions } from "./client.js";
export type { CallOptions } from "./connection.js";
export { ApiError } from "./errors.js";
export type * from "./schema.js";
export type { Table } from "./table.js";
export type { Action, GameEvent, Moment, Moves, Query } from "./types.js";
