// Sends requests to one service, retries them safely, and keeps what the replies reveal: whether
// the service can be reached, and what time it is there.

import { ApiError } from "./errors.js";

const RETRY_STATUSES = [429, 502, 503, 504];
const TIMEOUT_SECONDS = 15;
// Until a service has answered once, a failure probably means a wrong URL. A few quick attempts
// are still made, because a browser reports a lost reply in the same way as a refused connection.
const FIRST_CONTACT_SECONDS = 1;

export interface CallOptions {
  /** A seat's token or an account's key, to send in place of the client's key. */
  token?: string;
  /** Stops the call, which then throws the signal's reason. */
  signal?: AbortSignal;
  /** How long to keep retrying after the first failure. With 0, there is only one attempt. */
  retrySeconds?: number;
  /** How long to wait for each attempt's reply, in addition to the query's `wait`. */
  timeoutSeconds?: number;
  /** Called after each failed attempt that will be repeated. */
  onRetry?: (error: ApiError) => void;
}

export interface Call extends CallOptions {
  query?: { wait?: number; [name: string]: unknown };
  /** A Blob is sent as it is, and anything else as JSON. */
  body?: object;
}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Outcome = { body: unknown } | ApiError;

export class Connection {
  readonly url: string;
  readonly #retrySeconds: number;
  readonly #onStatus: () => void;
  #hasAnswered: boolean;
  #failingCalls = 0;
  /** The most that the service's clock can be ahead of this device's, in milliseconds. */
  #clockOffset: number | undefined;
  /**
   * The idempotency keys of the requests that ended without an answer. If the caller repeats such
   * a request, it gets the same key, so it cannot take effect twice.
   */
  readonly #unanswered = new Map<string, string>();

  constructor(url: string | URL, retrySeconds: number, onStatus: () => void) {
    this.url = serviceUrl(url);
    this.#retrySeconds = retrySeconds;
    this.#onStatus = onStatus;
    this.#hasAnswered = new URL(this.url).origin === globalThis.location?.origin;
  }

  get reconnecting(): boolean {
    return this.#failingCalls > 0;
  }

  serverNow(): number {
    return Date.now() + (this.#clockOffset ?? 0);
  }

  /** Return the reply's JSON, or undefined after a 202 or a 204. `path` is relative to `/v1/`. */
  async request<Reply>(method: Method, path: string, call: Call): Promise<Reply> {
    const { signal, token, query = {} } = call;
    const given = Object.entries(query).filter(([, value]) => value != null);
    const url = new URL(`${this.url}/v1/${path}`);
    for (const [name, value] of given) url.searchParams.set(name, String(value));
    const body = call.body instanceof Blob ? call.body : JSON.stringify(call.body);
    const identity = JSON.stringify([method, url, token, body]);
    const key = this.#unanswered.get(identity) ?? newUuid();
    this.#unanswered.delete(identity);

    const headers: Record<string, string> = {};
    if (body) headers["Content-Type"] = "application/json";
    if (token != null) headers.Authorization = bearer(token);
    if (method === "POST") headers["Idempotency-Key"] = key;
    const timeout = (call.timeoutSeconds ?? TIMEOUT_SECONDS) + (query.wait ?? 0);

    let failures = 0;
    let firstFailure: number | undefined;
    let answered = false;
    try {
      while (true) {
        const outcome = await this.#attempt(url, { method, headers, body }, timeout, signal);
        answered = "body" in outcome || outcome.retryAfter === undefined;
        if ("body" in outcome) return outcome.body as Reply;
        if (outcome.retryAfter === undefined) throw outcome;

        firstFailure ??= performance.now();
        const limit = call.retrySeconds ?? this.#retrySeconds;
        const allowed = this.#hasAnswered ? limit : Math.min(limit, FIRST_CONTACT_SECONDS);
        // The random part keeps many clients from coming back at the same moment.
        const backoff = Math.min(0.05 * 2 ** failures, 4) * (0.5 + Math.random() / 2);
        const pause = Math.max(outcome.retryAfter, backoff);
        if ((performance.now() - firstFailure) / 1000 + pause > allowed) throw outcome;
        if (failures++ === 0) this.#countFailing(1);
        call.onRetry?.(outcome);
        await sleep(pause, signal);
      }
    } finally {
      if (failures) this.#countFailing(-1);
      if (!answered && method === "POST") this.#unanswered.set(identity, key);
    }
  }

  async #attempt(
    url: URL,
    init: RequestInit,
    timeoutSeconds: number,
    signal?: AbortSignal,
  ): Promise<Outcome> {
    signal?.throwIfAborted();
    // AbortSignal.any would be shorter, but Safari has it only from 17.4.
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, timeoutSeconds * 1000);
    signal?.addEventListener("abort", abort);
    const sentAt = Date.now();
    let response: Response;
    let text: string;
    try {
      // Following a redirect could turn a POST into a GET, and return the wrong thing.
      const options = { cache: "no-store", redirect: "manual", signal: attempt.signal } as const;
      response = await fetch(url, { ...init, ...options });
      text = await response.text();
    } catch {
      signal?.throwIfAborted();
      const detail = this.#hasAnswered
        ? "The server cannot be reached. Check the connection, then try again."
        : `Nothing answered at ${this.url}. Check the URL, and that the service is running.`;
      return new ApiError({ code: "unreachable", detail }, 0);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    return this.#read(response, text, sentAt);
  }

  #read({ status, ok, headers }: Response, text: string, sentAt: number): Outcome {
    const json = parseJson(text);
    const isProblem = typeof json?.code === "string" && typeof json.detail === "string";
    const fromService = ok ? Boolean(json) || status === 202 || status === 204 : isProblem;
    const mayPass = RETRY_STATUSES.includes(status);
    this.#hasAnswered ||= fromService || mayPass;
    if (fromService) this.#setClock(Date.parse(headers.get("Date") ?? ""), sentAt);
    if (fromService && ok) return { body: status === 202 ? undefined : json };

    // A browser hides the status of a redirect, and gives 0.
    const answer = status === 0 || (status >= 300 && status < 400) ? "a redirect" : status;
    const fromProxy = mayPass
      ? { code: "unreachable", detail: `The server is unavailable (${status}). Try again soon.` }
      : {
          code: "unexpected_reply",
          detail: `${this.url} answered with ${answer}, and not as a Greed service. Check the URL.`,
        };
    const asked = headers.get("Retry-After") ?? "";
    const seconds = Number(asked) || (Date.parse(asked) - this.serverNow()) / 1000 || 0;
    const problem = { ...(fromService ? json : fromProxy), status };
    return new ApiError(problem, mayPass ? seconds : undefined);
  }

  /**
   * `Date` is rounded down to whole seconds, and was written after `sentAt`, so each reply gives
   * an upper bound. The lowest bound is kept, until it proves too low because a clock was set.
   */
  #setClock(date: number, sentAt: number): void {
    if (Number.isNaN(date)) return;
    const bound = date + 1000 - sentAt;
    const clockWasSet = this.serverNow() < date;
    this.#clockOffset = clockWasSet ? bound : Math.min(this.#clockOffset ?? bound, bound);
  }

  #countFailing(change: number): void {
    const before = this.reconnecting;
    this.#failingCalls += change;
    if (this.reconnecting !== before) this.#onStatus();
  }
}

export function sleep(seconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, seconds * 1000);
    signal?.addEventListener("abort", abort, { once: true });
  });
}

/** Return the URL with no final slash or `/v1`. The error omits it, as it may hold a password. */
function serviceUrl(given: string | URL): string {
  try {
    const { protocol, origin, pathname, username, password } = new URL(
      given,
      globalThis.location?.href,
    );
    if (given && /^https?:$/.test(protocol) && !username && !password) {
      return origin + pathname.replace(/(\/v1)?\/*$/, "");
    }
  } catch {
    // The error below covers this case too.
  }
  const detail = "The service's URL must look like http://127.0.0.1:8000, with no user name.";
  throw new ApiError({ code: "invalid_url", detail });
}

/** The token is checked here, because fetch's own error for a bad header would quote it. */
function bearer(token: string): string {
  if (/^[!-~]+$/.test(token.trim())) return `Bearer ${token.trim()}`;
  const detail = "This key or token is empty, or has characters that none has. Copy it again.";
  throw new ApiError({ code: "token_invalid", detail });
}

function parseJson(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Return a version 4 UUID. A page on plain HTTP has no `crypto.randomUUID`. */
function newUuid(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
