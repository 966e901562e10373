// Follows a game's events and an account's notices. Both use long polls, which also work through
// proxies that buffer a stream, and can carry the game's state with each event.

import type { Client } from "./client.js";
import { type CallOptions, sleep } from "./connection.js";
import { ApiError, hasCode } from "./errors.js";
import type { EventPage, Notice, NoticePage } from "./schema.js";
import type { GameEvent, Moment, WithEvents } from "./types.js";

// A connection that has gone silent is noticed only when a long poll's reply is overdue. Players
// are watching for a game's next event, so its polls are the shorter.
const GAME_WAIT_SECONDS = 5;
const NOTICE_WAIT_SECONDS = 20;
const POLL_SECONDS = 2;
const REPLY_SECONDS = 2;
// After a longer pause between two requests, the service may have been restored from a backup.
const UNBROKEN_MS = 1000;

export type FeedOptions = Pick<CallOptions, "signal" | "token">;

/** The requests of one iterator. They are retried for ever, and can be started again early. */
export class Poller {
  /** The last version that a game's iterator has received. */
  version = 0;
  #current = new AbortController();

  constructor(
    readonly gameId: string | undefined,
    private readonly keepOpen: () => boolean,
    private readonly options: FeedOptions,
  ) {}

  /** Abandon the current request or pause. */
  restart(): void {
    this.#current.abort();
  }

  /**
   * Send a request, and return undefined if `restart` interrupted it. If there is nothing to read
   * yet, either the request waits at the service, or this pauses before sending it.
   */
  async poll<Page>(
    caughtUp: boolean,
    send: (wait: number | undefined, options: CallOptions) => Promise<Page>,
  ): Promise<Page | undefined> {
    const { signal, token } = this.options;
    signal?.throwIfAborted();
    this.#current = new AbortController();
    const current = this.#current.signal;
    const abort = () => this.restart();
    signal?.addEventListener("abort", abort);
    try {
      const waits = caughtUp && this.keepOpen();
      if (caughtUp && !waits) await sleep(POLL_SECONDS, current);
      const wait = this.gameId === undefined ? NOTICE_WAIT_SECONDS : GAME_WAIT_SECONDS;
      return await send(waits ? wait : undefined, {
        token,
        signal: current,
        // A long poll is not repeated as it is, so that the iterator learns of the break.
        retrySeconds: waits ? 0 : Infinity,
        timeoutSeconds: waits ? REPLY_SECONDS : undefined,
      }).catch(async (error) => {
        if (!waits || !hasCode(error, "unreachable", "store_unavailable", "rate_limited")) {
          throw error;
        }
        await sleep(error.retryAfter || 0.25, current);
        return undefined;
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (!current.aborted) throw error;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }
}

/**
 * Yield each event after `start` once and in order, until the game has finished. Each has its
 * `game` if `states` is true.
 *
 * Except in an unbroken series of long polls, each request also asks for the last event that was
 * received. If that is missing or different, the service has lost events since then.
 */
export async function* gameFeed(
  client: Client,
  poller: Poller,
  id: string,
  start: number | GameEvent,
  states: boolean,
): AsyncGenerator<Moment> {
  let last: GameEvent | undefined = typeof start === "number" ? undefined : start;
  poller.version = typeof start === "number" ? start : start.version;
  let caughtUpAt: number | undefined;
  while (last?.type !== "game_finished") {
    let overlap = 0;
    let page: WithEvents<EventPage> | undefined;
    try {
      page = await poller.poll(caughtUpAt !== undefined, (wait, options) => {
        const unbroken = wait && Date.now() - (caughtUpAt ?? 0) < UNBROKEN_MS;
        overlap = unbroken || poller.version === 0 ? 0 : 1;
        const query = { after: poller.version - overlap, wait, ...(states && { states }) };
        return client.listEvents(id, query, options);
      });
    } catch (error) {
      throw last && hasCode(error, "stale_version") ? rewound() : error;
    }
    // A long poll that brought nothing may have spanned a restart, so it is followed by a check.
    caughtUpAt = page?.events.length && !page.has_more ? Date.now() : undefined;
    if (!page) continue;
    if (overlap) {
      const repeated: GameEvent | undefined = page.events[0];
      if (!repeated || (last && canonical(repeated) !== canonical(last))) throw rewound();
      last = repeated;
    }
    poller.version = page.next_after;
    for (let index = overlap; index < page.events.length; index++) {
      last = page.events[index];
      yield {
        event: last,
        game: page.states?.[index],
      } as Moment;
    }
  }
}

/** Yield each notice after number `after` once and in order, for ever. */
export async function* noticeFeed(
  client: Client,
  poller: Poller,
  after: number | undefined,
): AsyncGenerator<Notice> {
  let caughtUp = false;
  while (true) {
    const page: NoticePage | undefined = await poller.poll(caughtUp, (wait, options) =>
      client.listNotices({ after, wait }, options),
    );
    caughtUp = page ? !page.has_more : false;
    after = page?.next_after ?? after;
    yield* page?.notices ?? [];
  }
}

function rewound(): ApiError {
  const detail = "The service has lost this game's latest events. Read the game again.";
  return new ApiError({ code: "log_rewound", detail });
}

/** Return the event's JSON with sorted keys, since an export and import may reorder them. */
function canonical(event: GameEvent): string {
  return JSON.stringify(event, (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byKey)) : value,
  );
}

const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
