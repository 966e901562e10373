import { ApiError } from "greed-client";

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** Return an ApiError's code, or "" for any other error. */
export const codeOf = (error: unknown) => (error instanceof ApiError ? error.code : "");

/** Return whether a request failed because the service could not answer it for now. */
export const isOutage = (error: unknown) =>
  ["unreachable", "store_unavailable", "rate_limited"].includes(codeOf(error));

/** Return the server's reason for refusing one field of a request, such as `players.0.name`. */
export const reasonFor = (error: unknown, field: string): string | undefined =>
  error instanceof ApiError ? error.errors[field]?.[0] : undefined;
