// clients/javascript/src/errors.ts
var ApiError = class extends Error {
  name = "ApiError";
  /** The HTTP status, or 0 if the error is not from a reply. */
  status;
  code;
  detail;
  /** The messages for each wrong field, by a path such as `players.0.name`. */
  errors;
  constructor(problem, retryAfter) {
    super(problem.detail);
    this.status = problem.status ?? 0;
    this.code = problem.code;
    this.detail = problem.detail;
    this.errors = problem.errors ?? {};
    if (problem.version !== void 0) this.version = problem.version;
    if (problem.next_after !== void 0) this.next_after = problem.next_after;
    if (retryAfter !== void 0) this.retryAfter = retryAfter;
  }
};
function hasCode(error, ...codes) {
  return error instanceof ApiError && codes.includes(error.code);
}

// clients/javascript/src/connection.ts
var RETRY_STATUSES = [429, 502, 503, 504];
var TIMEOUT_SECONDS = 15;
var FIRST_CONTACT_SECONDS = 1;
var Connection = class {
  url;
  #retrySeconds;
  #onStatus;
  #hasAnswered;
  #failingCalls = 0;
  /** The most that the service's clock can be ahead of this device's, in milliseconds. */
  #clockOffset;
  /**
   * The idempotency keys of the requests that ended without an answer. If the caller repeats such
   * a request, it gets the same key, so it cannot take effect twice.
   */
  #unanswered = /* @__PURE__ */ new Map();
  constructor(url, retrySeconds, onStatus) {
    this.url = serviceUrl(url);
    this.#retrySeconds = retrySeconds;
    this.#onStatus = onStatus;
    this.#hasAnswered = new URL(this.url).origin === globalThis.location?.origin;
  }
  get reconnecting() {
    return this.#failingCalls > 0;
  }
  serverNow() {
    return Date.now() + (this.#clockOffset ?? 0);
  }
  /** Return the reply's JSON, or undefined after a 202 or a 204. `path` is relative to `/v1/`. */
  async request(method, path, call) {
    const { signal, token, query = {} } = call;
    const given = Object.entries(query).filter(([, value]) => value != null);
    const url = new URL(`${this.url}/v1/${path}`);
    for (const [name, value] of given) url.searchParams.set(name, String(value));
    const body = call.body instanceof Blob ? call.body : JSON.stringify(call.body);
    const identity = JSON.stringify([method, url, token, body]);
    const key = this.#unanswered.get(identity) ?? newUuid();
    this.#unanswered.delete(identity);
    const headers = {};
    if (body) headers["Content-Type"] = "application/json";
    if (token != null) headers.Authorization = bearer(token);
    if (method === "POST") headers["Idempotency-Key"] = key;
    const timeout = (call.timeoutSeconds ?? TIMEOUT_SECONDS) + (query.wait ?? 0);
    let failures = 0;
    let firstFailure;
    let answered = false;
    try {
      while (true) {
        const outcome = await this.#attempt(url, { method, headers, body }, timeout, signal);
        answered = "body" in outcome || outcome.retryAfter === void 0;
        if ("body" in outcome) return outcome.body;
        if (outcome.retryAfter === void 0) throw outcome;
        firstFailure ??= performance.now();
        const limit = call.retrySeconds ?? this.#retrySeconds;
        const allowed = this.#hasAnswered ? limit : Math.min(limit, FIRST_CONTACT_SECONDS);
        const backoff = Math.min(0.05 * 2 ** failures, 4) * (0.5 + Math.random() / 2);
        const pause = Math.max(outcome.retryAfter, backoff);
        if ((performance.now() - firstFailure) / 1e3 + pause > allowed) throw outcome;
        if (failures++ === 0) this.#countFailing(1);
        call.onRetry?.(outcome);
        await sleep(pause, signal);
      }
    } finally {
      if (failures) this.#countFailing(-1);
      if (!answered && method === "POST") this.#unanswered.set(identity, key);
    }
  }
  async #attempt(url, init, timeoutSeconds, signal) {
    signal?.throwIfAborted();
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, timeoutSeconds * 1e3);
    signal?.addEventListener("abort", abort);
    const sentAt = Date.now();
    let response;
    let text;
    try {
      const options = { cache: "no-store", redirect: "manual", signal: attempt.signal };
      response = await fetch(url, { ...init, ...options });
      text = await response.text();
    } catch {
      signal?.throwIfAborted();
      const detail = this.#hasAnswered ? "The server cannot be reached. Check the connection, then try again." : `Nothing answered at ${this.url}. Check the URL, and that the service is running.`;
      return new ApiError({ code: "unreachable", detail }, 0);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    return this.#read(response, text, sentAt);
  }
  #read({ status, ok, headers }, text, sentAt) {
    const json = parseJson(text);
    const isProblem = typeof json?.code === "string" && typeof json.detail === "string";
    const fromService = ok ? Boolean(json) || status === 202 || status === 204 : isProblem;
    const mayPass = RETRY_STATUSES.includes(status);
    this.#hasAnswered ||= fromService || mayPass;
    if (fromService) this.#setClock(Date.parse(headers.get("Date") ?? ""), sentAt);
    if (fromService && ok) return { body: status === 202 ? void 0 : json };
    const answer = status === 0 || status >= 300 && status < 400 ? "a redirect" : status;
    const fromProxy = mayPass ? { code: "unreachable", detail: `The server is unavailable (${status}). Try again soon.` } : {
      code: "unexpected_reply",
      detail: `${this.url} answered with ${answer}, and not as a Greed service. Check the URL.`
    };
    const asked = headers.get("Retry-After") ?? "";
    const seconds = Number(asked) || (Date.parse(asked) - this.serverNow()) / 1e3 || 0;
    const problem = { ...fromService ? json : fromProxy, status };
    return new ApiError(problem, mayPass ? seconds : void 0);
  }
  /**
   * `Date` is rounded down to whole seconds, and was written after `sentAt`, so each reply gives
   * an upper bound. The lowest bound is kept, until it proves too low because a clock was set.
   */
  #setClock(date, sentAt) {
    if (Number.isNaN(date)) return;
    const bound = date + 1e3 - sentAt;
    const clockWasSet = this.serverNow() < date;
    this.#clockOffset = clockWasSet ? bound : Math.min(this.#clockOffset ?? bound, bound);
  }
  #countFailing(change) {
    const before = this.reconnecting;
    this.#failingCalls += change;
    if (this.reconnecting !== before) this.#onStatus();
  }
};
function sleep(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener("abort", abort);
      resolve();
    }, seconds * 1e3);
    signal?.addEventListener("abort", abort, { once: true });
  });
}
function serviceUrl(given) {
  try {
    const { protocol, origin, pathname, username, password } = new URL(
      given,
      globalThis.location?.href
    );
    if (given && /^https?:$/.test(protocol) && !username && !password) {
      return origin + pathname.replace(/(\/v1)?\/*$/, "");
    }
  } catch {
  }
  const detail = "The service's URL must look like http://127.0.0.1:8000, with no user name.";
  throw new ApiError({ code: "invalid_url", detail });
}
function bearer(token) {
  if (/^[!-~]+$/.test(token.trim())) return `Bearer ${token.trim()}`;
  const detail = "This key or token is empty, or has characters that none has. Copy it again.";
  throw new ApiError({ code: "token_invalid", detail });
}
function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return void 0;
  }
}
function newUuid() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  bytes[6] = bytes[6] & 15 | 64;
  bytes[8] = bytes[8] & 63 | 128;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

// clients/javascript/src/feeds.ts
var GAME_WAIT_SECONDS = 5;
var NOTICE_WAIT_SECONDS = 20;
var POLL_SECONDS = 2;
var REPLY_SECONDS = 2;
var UNBROKEN_MS = 1e3;
var Poller = class {
  constructor(gameId, keepOpen, options) {
    this.gameId = gameId;
    this.keepOpen = keepOpen;
    this.options = options;
  }
  gameId;
  keepOpen;
  options;
  /** The last version that a game's iterator has received. */
  version = 0;
  #current = new AbortController();
  /** Abandon the current request or pause. */
  restart() {
    this.#current.abort();
  }
  /**
   * Send a request, and return undefined if `restart` interrupted it. If there is nothing to read
   * yet, either the request waits at the service, or this pauses before sending it.
   */
  async poll(caughtUp, send) {
    const { signal, token } = this.options;
    signal?.throwIfAborted();
    this.#current = new AbortController();
    const current = this.#current.signal;
    const abort = () => this.restart();
    signal?.addEventListener("abort", abort);
    try {
      const waits = caughtUp && this.keepOpen();
      if (caughtUp && !waits) await sleep(POLL_SECONDS, current);
      const wait = this.gameId === void 0 ? NOTICE_WAIT_SECONDS : GAME_WAIT_SECONDS;
      return await send(waits ? wait : void 0, {
        token,
        signal: current,
        // A long poll is not repeated as it is, so that the iterator learns of the break.
        retrySeconds: waits ? 0 : Infinity,
        timeoutSeconds: waits ? REPLY_SECONDS : void 0
      }).catch(async (error) => {
        if (!waits || !hasCode(error, "unreachable", "store_unavailable", "rate_limited")) {
          throw error;
        }
        await sleep(error.retryAfter || 0.25, current);
        return void 0;
      });
    } catch (error) {
      signal?.throwIfAborted();
      if (!current.aborted) throw error;
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }
};
async function* gameFeed(client, poller, id, start, states) {
  let last = typeof start === "number" ? void 0 : start;
  poller.version = typeof start === "number" ? start : start.version;
  let caughtUpAt;
  while (last?.type !== "game_finished") {
    let overlap = 0;
    let page;
    try {
      page = await poller.poll(caughtUpAt !== void 0, (wait, options) => {
        const unbroken = wait && Date.now() - (caughtUpAt ?? 0) < UNBROKEN_MS;
        overlap = unbroken || poller.version === 0 ? 0 : 1;
        const query = { after: poller.version - overlap, wait, ...states && { states } };
        return client.listEvents(id, query, options);
      });
    } catch (error) {
      throw last && hasCode(error, "stale_version") ? rewound() : error;
    }
    caughtUpAt = page?.events.length && !page.has_more ? Date.now() : void 0;
    if (!page) continue;
    if (overlap) {
      const repeated = page.events[0];
      if (!repeated || last && canonical(repeated) !== canonical(last)) throw rewound();
      last = repeated;
    }
    poller.version = page.next_after;
    for (let index = overlap; index < page.events.length; index++) {
      last = page.events[index];
      yield {
        event: last,
        game: page.states?.[index]
      };
    }
  }
}
async function* noticeFeed(client, poller, after) {
  let caughtUp = false;
  while (true) {
    const page = await poller.poll(
      caughtUp,
      (wait, options) => client.listNotices({ after, wait }, options)
    );
    caughtUp = page ? !page.has_more : false;
    after = page?.next_after ?? after;
    yield* page?.notices ?? [];
  }
}
function rewound() {
  const detail = "The service has lost this game's latest events. Read the game again.";
  return new ApiError({ code: "log_rewound", detail });
}
function canonical(event) {
  return JSON.stringify(
    event,
    (_, value) => value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort(byKey)) : value
  );
}
var byKey = ([a], [b]) => a < b ? -1 : 1;

// clients/javascript/src/table.ts
var WAIT_SECONDS = 20;
var Table = class _Table {
  id;
  /** The numbers of the seats that this table plays. */
  seats;
  #client;
  #tokens;
  #invite;
  #game;
  /** The latest version that the caller has seen. `events` can take it past that of `#game`. */
  #version;
  /** Use `client.createGame`, `client.join` or `client.table`. */
  constructor(client, seated, seats) {
    this.id = seated.game.id;
    this.#client = client;
    this.#tokens = seated.tokens;
    this.#invite = "invite" in seated ? seated.invite : null;
    this.seats = seats ?? seated.tokens.map(({ seat }) => seat);
    this.#game = seated.game;
    this.#version = seated.game.version;
  }
  /** The latest state that this table has seen. */
  get game() {
    return this.#game;
  }
  /** Save these to come back with `client.table(id, tokens)`. The service gives them only once. */
  get tokens() {
    return this.#tokens;
  }
  /** What a friend needs to join. Only the table that created the game has it. */
  get invite() {
    return this.#invite;
  }
  get isMyTurn() {
    return this.seats.includes(this.#game.turn?.seat ?? -1);
  }
  /** Read the game again. */
  refresh(options) {
    return this.#load({}, options);
  }
  /** Return true once one of this table's seats is on turn, or false once the game has finished. */
  async waitForTurn(options = {}) {
    const untilAnswered = { ...options, retrySeconds: Infinity };
    if (this.#game.version < this.#version) await this.refresh(untilAnswered);
    while (!this.isMyTurn && this.#game.status !== "finished") {
      const [seat, ...others] = this.#playingSeats();
      if (seat !== void 0 && !others.length) {
        await this.#load({ seat, wait: WAIT_SECONDS }, untilAnswered);
      } else {
        const query = { after: this.#game.version, limit: 1, wait: WAIT_SECONDS };
        await this.#client.listEvents(this.id, query, untilAnswered).catch((error) => {
          if (!hasCode(error, "stale_version")) throw error;
        });
        await this.refresh(untilAnswered);
      }
    }
    return this.isMyTurn;
  }
  roll(body = {}, options) {
    return this.#move("roll", body, options);
  }
  setAside(body, options) {
    return this.#move("set-aside", body, options);
  }
  bank(body = {}, options) {
    return this.#move("bank", body, options);
  }
  /** With real dice, enter a whole turn. */
  record(body, options) {
    return this.#move("record", body, options);
  }
  /** With real dice, take back the last step. */
  undo(body = {}, options) {
    return this.#move("undo", body, options);
  }
  /** With real dice, change the points of an earlier turn. */
  correct(body, options) {
    return this.#move("correct", body, options);
  }
  /** Give up a seat. If this table plays several, name the `seat`. */
  async resign(body = {}, options) {
    if (body.seat == null && this.#playingSeats().length > 1) {
      const detail = "This table plays several seats. Say which `seat` resigns.";
      throw new ApiError({ code: "invalid_request", detail });
    }
    const version = this.#game.status === "waiting" ? {} : { expected_version: null };
    return this.#move("resign", { ...version, ...body }, options);
  }
  /** End a game that has not started. */
  async cancel(options) {
    const token = this.#tokens[0]?.token;
    const { game } = await this.#client.cancelGame(this.id, {}, { token, ...options });
    return this.#see(game);
  }
  /** Take this table's seats in the rematch, and return its table. */
  async rematch(options) {
    const tables = [];
    for (const seat of this.seats.length ? this.seats : [void 0]) {
      const ask = (token) => this.#client.rematch(this.id, { seat }, { token, ...options });
      const askWithKey = (error) => hasCode(error, "not_your_seat") && this.#client.key ? ask() : Promise.reject(error);
      tables.push(await ask(this.#tokenOf(seat)).catch(askWithKey));
    }
    const last = tables[tables.length - 1];
    const tokens = tables.flatMap((table) => table.tokens);
    return tokens.length ? new _Table(this.#client, { game: last.game, tokens }) : last;
  }
  /** Yield the game's events as they happen. See `client.events`. */
  async *events(after = 0, options) {
    for await (const event of this.#client.events(this.id, after, options)) {
      this.#version = Math.max(this.#version, event.version);
      yield event;
    }
  }
  /** Yield `{event, game}` as the game goes on. See `client.follow`. */
  async *follow(after = 0, options) {
    for await (const moment of this.#client.follow(this.id, after, options)) {
      this.#see(moment.game);
      yield moment;
    }
  }
  log(options) {
    return this.#client.getLog(this.id, options);
  }
  hint(options) {
    return this.#client.getHint(this.id, options);
  }
  review(options) {
    return this.#client.getReview(this.id, options);
  }
  async #move(action, body, options) {
    const expected_version = this.#version;
    if (this.#game.version < expected_version) await this.refresh(options);
    const onTurn = this.isMyTurn ? this.#game.turn?.seat : void 0;
    const seat = body.seat ?? onTurn ?? this.#playingSeats()[0] ?? this.seats[0];
    const withToken = { token: this.#tokenOf(seat), ...options };
    try {
      const move = { expected_version, ...body, seat };
      return this.#see((await this.#client.move(this.id, action, move, withToken)).game);
    } catch (error) {
      if (hasCode(error, "stale_version")) await this.refresh(options);
      throw error;
    }
  }
  async #load(query, options) {
    const before = this.#version;
    const game = await this.#client.getGame(this.id, query, options);
    if (this.#version === before) {
      this.#game = game;
      this.#version = game.version;
    }
    return this.#see(game);
  }
  #see(game) {
    if (game.version >= this.#game.version) this.#game = game;
    this.#version = Math.max(this.#version, game.version);
    return game;
  }
  #playingSeats() {
    return this.seats.filter((seat) => !this.#game.players[seat].resigned);
  }
  #tokenOf(seat) {
    return this.#tokens.find((it) => it.seat === seat)?.token;
  }
};

// clients/javascript/src/client.ts
var FEED_LAG_MS = 500;
var REVIEW_WAIT_SECONDS = 10;
var gamePath = (id) => `games/${encodeURIComponent(id)}`;
var Client = class extends EventTarget {
  #connection;
  #keepOpen;
  #pollers = /* @__PURE__ */ new Set();
  #key;
  /** In a page, `url` may be relative. */
  constructor(url, options = {}) {
    super();
    const onStatus = () => this.dispatchEvent(new Event("status"));
    this.#connection = new Connection(url, options.retrySeconds ?? 60, onStatus);
    this.#keepOpen = options.keepOpen ?? (() => true);
    this.#key = options.key;
  }
  get url() {
    return this.#connection.url;
  }
  get key() {
    return this.#key;
  }
  set key(key) {
    this.#key = key;
  }
  /** Whether any request has failed and is being retried. */
  get reconnecting() {
    return this.#connection.reconnecting;
  }
  /**
   * Return the time at the service, in the same unit as `Date.now()`. It may be up to a second
   * late, but never early, so a countdown to `turn.deadline` never shows too much time.
   */
  serverNow() {
    return this.#connection.serverNow();
  }
  /** Make every iterator ask again at once. Call it when the network or `keepOpen` changes. */
  reconnect() {
    for (const poller of this.#pollers) poller.restart();
  }
  // Taking a seat
  async createGame(body, options) {
    return new Table(this, await this.#post("games", body, options));
  }
  async join(id, body, options) {
    return new Table(this, await this.#post(`${gamePath(id)}/join`, body, options));
  }
  /** Take your seat in the rematch of a finished game, and return the new game's table. */
  async rematch(id, body = {}, options) {
    const reply = await this.#post(`${gamePath(id)}/rematch`, body, options);
    if (reply.tokens.length || this.#key === void 0) return new Table(this, reply);
    return this.table(reply.game.id, null, options);
  }
  /**
   * Return the table of an existing game. It plays the seat of `token`, or the seats of a saved
   * `table.tokens`, or else those of the client's account. With none of these it only watches.
   */
  async table(id, token, options) {
    const saved = typeof token === "string" ? [] : token ?? [];
    const credential = typeof token === "string" ? token : this.#key;
    const asks = !saved.length && credential !== void 0;
    const [game, own] = await Promise.all([
      this.getGame(id, {}, options),
      asks ? this.getOwnSeats(id, { ...options, token: credential }) : void 0
    ]);
    const seats = own?.seats ?? [];
    if (typeof token === "string") {
      return new Table(this, { game, tokens: seats.map((seat) => ({ seat, token })) });
    }
    return new Table(this, { game, tokens: saved }, own?.seats);
  }
  /** List the seats that a token or key holds in a game. */
  getOwnSeats(id, options) {
    return this.#get(`${gamePath(id)}/seats`, {}, options);
  }
  /** Send a move exactly as given. A `Table` fills in the credential, seat and version for you. */
  async move(id, action, body, options) {
    const path = `${gamePath(id)}/${action}`;
    const result = await this.#post(path, body, options);
    for (const poller of this.#pollers) {
      const catchUp = () => poller.version < result.game.version && poller.restart();
      if (poller.gameId === id) setTimeout(catchUp, this.#keepOpen() ? FEED_LAG_MS : 0);
    }
    return result;
  }
  cancelGame(id, body = {}, options) {
    return this.#post(`${gamePath(id)}/cancel`, body, options);
  }
  // Watching
  listGames(query, options) {
    return this.#get("games", query, options);
  }
  getGame(id, query, options) {
    return this.#get(gamePath(id), query, options);
  }
  getRematch(id, options) {
    return this.#get(`${gamePath(id)}/rematch`, {}, options);
  }
  listEvents(id, query, options) {
    return this.#get(`${gamePath(id)}/events`, query, options);
  }
  getLog(id, options) {
    return this.#get(`${gamePath(id)}/log`, {}, options);
  }
  /** Check a log, or a file that holds one, and return the game that it leads to. */
  replayLog(log, query, options) {
    const call = { timeoutSeconds: 120, ...options, query, body: log };
    return this.#request("POST", "replays", call);
  }
  /**
   * Yield the game's events as they happen, and end after `game_finished`. `after` is a version,
   * or the last event that you have. If the service loses events that you had, such as in a
   * restore from a backup, this throws `log_rewound`.
   */
  async *events(id, after = 0, options = {}) {
    const feed = (poller) => gameFeed(this, poller, id, after, false);
    for await (const { event } of this.#iterate(id, options, feed)) yield event;
  }
  /** Like `events`, but yield `{event, game}`, with the game just after each event. */
  follow(id, after = 0, options = {}) {
    return this.#iterate(id, options, (poller) => gameFeed(this, poller, id, after, true));
  }
  // Rulings
  /** As the host, name a finished game's winner or void it, for your standings and league. */
  setRuling(id, body, options) {
    return this.#request("PUT", `${gamePath(id)}/ruling`, { ...options, body });
  }
  getRuling(id, options) {
    return this.#get(`${gamePath(id)}/ruling`, {}, options);
  }
  deleteRuling(id, options) {
    return this.#delete(`${gamePath(id)}/ruling`, options);
  }
  // Rules and advice
  getRules(options) {
    return this.#get("rules", {}, options);
  }
  explainRules(body, options) {
    return this.#post("rules/explain", body, options);
  }
  scoreDice(body, options) {
    return this.#post("score", body, options);
  }
  getAdvice(position, options) {
    return this.#post("advice", position, options);
  }
  getHint(id, options) {
    return this.#get(`${gamePath(id)}/hint`, {}, options);
  }
  getStrategy(body = {}, options) {
    return this.#post("strategy", body, { timeoutSeconds: 60, ...options });
  }
  /** Wait for a game's review. `onPending` is called whenever it is still being computed. */
  async getReview(id, options = {}) {
    for (let wait; ; wait = REVIEW_WAIT_SECONDS) {
      const path = `${gamePath(id)}/review`;
      const review = await this.#get(path, { wait }, options);
      if (review) return review;
      options.onPending?.();
      if (wait) await sleep(1, options.signal);
    }
  }
  // Accounts
  /** Create an account. To use it, save the reply's `key`, and set `client.key` to it. */
  createAccount(body, options) {
    return this.#post("accounts", body, options);
  }
  getAccount(options) {
    return this.#get("account", {}, options);
  }
  /** Read anyone's current name. */
  getPublicAccount(id, options) {
    return this.#get(`accounts/${encodeURIComponent(id)}`, {}, options);
  }
  renameAccount(body, options) {
    return this.#request("PATCH", "account", { ...options, body });
  }
  /** Revoke the account's key and return a new one, which the client then uses in its place. */
  async replaceKey(options) {
    const issued = await this.#post("account/key", {}, options);
    if ((options?.token ?? this.#key) === this.#key) this.#key = issued.key;
    return issued;
  }
  async deleteAccount(options) {
    let mayBeDeleted = false;
    const onRetry = (error) => {
      mayBeDeleted ||= error.status !== 429;
      options?.onRetry?.(error);
    };
    await this.#delete("account", { ...options, onRetry }).catch((error) => {
      if (!mayBeDeleted || !hasCode(error, "token_invalid")) throw error;
    });
  }
  listAccountGames(query, options) {
    return this.#get("account/games", query, options);
  }
  listStandings(query, options) {
    return this.#get("account/standings", query, options);
  }
  listLeagueStandings(id, query, options) {
    return this.#get(`${gamePath(id)}/standings`, query, options);
  }
  listNotices(query, options) {
    return this.#get("account/notices", query, options);
  }
  /**
   * Yield the account's notices as they come, from the oldest that is kept or from after number
   * `after`. If some of those have expired, this throws `cursor_expired`, with a `next_after`.
   */
  notices(options = {}) {
    return this.#iterate(void 0, options, (poller) => noticeFeed(this, poller, options.after));
  }
  setWebhook(body, options) {
    return this.#request("PUT", "account/webhook", { ...options, body });
  }
  getWebhook(options) {
    return this.#get("account/webhook", {}, options);
  }
  deleteWebhook(options) {
    return this.#delete("account/webhook", options);
  }
  #request(method, path, call) {
    return this.#connection.request(method, path, { ...call, token: call.token ?? this.#key });
  }
  #get(path, query, options) {
    return this.#request("GET", path, { ...options, query });
  }
  #post(path, body, options) {
    return this.#request("POST", path, { ...options, body });
  }
  async #delete(path, options) {
    await this.#request("DELETE", path, { ...options });
  }
  async *#iterate(gameId, options, feed) {
    const poller = new Poller(gameId, this.#keepOpen, options);
    this.#pollers.add(poller);
    try {
      for await (const item of feed(poller)) {
        options.signal?.throwIfAborted();
        yield item;
      }
    } finally {
      this.#pollers.delete(poller);
    }
  }
};
export {
  ApiError,
  Client
};
