import type { Problem } from "./schema.js";

/**
 * The service refused a request, or the client could not get an answer.
 *
 * `code` is one of the service's error codes, or one of the client's own: `unreachable`,
 * `unexpected_reply`, `invalid_url` and `log_rewound`.
 */
export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The HTTP status, or 0 if the error is not from a reply. */
  readonly status: number;
  readonly code: string;
  readonly detail: string;
  /** The messages for each wrong field, by a path such as `players.0.name`. */
  readonly errors: Record<string, string[]>;
  /** With a 409, the game's current version. */
  declare readonly version?: number;
  /** With `cursor_expired`, the number after which notices can still be read. */
  declare readonly next_after?: number;
  /** If the request may succeed later, the least number of seconds to wait. */
  declare readonly retryAfter?: number;

  constructor(problem: Pick<Problem, "code" | "detail"> & Partial<Problem>, retryAfter?: number) {
    super(problem.detail);
    this.status = problem.status ?? 0;
    this.code = problem.code;
    this.detail = problem.detail;
    this.errors = problem.errors ?? {};
    if (problem.version !== undefined) this.version = problem.version;
    if (problem.next_after !== undefined) this.next_after = problem.next_after;
    if (retryAfter !== undefined) this.retryAfter = retryAfter;
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code);
}
