import { type Call, type CallOptions, Connection, type Method, sleep } from "./connection.js";
import { type ApiError, hasCode } from "./errors.js";
import { type FeedOptions, gameFeed, noticeFeed, Poller } from "./feeds.js";
import type * as Api from "./schema.js";
import { Table } from "./table.js";
import type { Action, GameEvent, Moment, Moves, Query, WithEvents } from "./types.js";

// An iterator that has not received a move's events this soon after the reply has lost its request.
const FEED_LAG_MS = 500;
const REVIEW_WAIT_SECONDS = 10;

export interface ClientOptions {
  /** An account's key. It is sent with every call that has no `token` of its own. */
  key?: string;
  /** How long a call keeps retrying after its first failure. The default is 60. */
  retrySeconds?: number;
  /**
   * While this returns false, iterators ask every 2 s and keep no request open. A browser allows
   * six connections to a host, so a page that may be open in many tabs should use this.
   */
  keepOpen?: () => boolean;
}

const gamePath = (id: string) => `games/${encodeURIComponent(id)}`;

/**
 * A Greed service. Most methods are named after an operation in the OpenAPI spec, take its body or
 * query, and return its reply. It fires a `status` event when `reconnecting` changes.
 */
export class Client extends EventTarget {
  readonly #connection: Connection;
  readonly #keepOpen: () => boolean;
  readonly #pollers = new Set<Poller>();
  #key: string | undefined;

  /** In a page, `url` may be relative. */
  constructor(url: string | URL, options: ClientOptions = {}) {
    super();
    const onStatus = () => this.dispatchEvent(new Event("status"));
    this.#connection = new Connection(url, options.retrySeconds ?? 60, onStatus);
    this.#keepOpen = options.keepOpen ?? (() => true);
    this.#key = options.key;
  }

  get url(): string {
    return this.#connection.url;
  }

  get key(): string | undefined {
    return this.#key;
  }

  set key(key: string | undefined) {
    this.#key = key;
  }

  /** Whether any request has failed and is being retried. */
  get reconnecting(): boolean {
    return this.#connection.reconnecting;
  }

  /**
   * Return the time at the service, in the same unit as `Date.now()`. It may be up to a second
   * late, but never early, so a countdown to `turn.deadline` never shows too much time.
   */
  serverNow(): number {
    return this.#connection.serverNow();
  }

  /** Make every iterator ask again at once. Call it when the network or `keepOpen` changes. */
  reconnect(): void {
    for (const poller of this.#pollers) poller.restart();
  }

  // Taking a seat

  async createGame(body: Api.CreateGameRequest, options?: CallOptions): Promise<Table> {
    return new Table(this, await this.#post<Api.CreatedGame>("games", body, options));
  }

  async join(id: string, body: Api.JoinRequest, options?: CallOptions): Promise<Table> {
    return new Table(this, await this.#post<Api.JoinedGame>(`${gamePath(id)}/join`, body, options));
  }

  /** Take your seat in the rematch of a finished game, and return the new game's table. */
  async rematch(id: string, body: Api.RematchRequest = {}, options?: CallOptions): Promise<Table> {
    const reply = await this.#post<Api.JoinedGame>(`${gamePath(id)}/rematch`, body, options);
    // A second call gets no token, but an account's key still plays the seat.
    if (reply.tokens.length || this.#key === undefined) return new Table(this, reply);
    return this.table(reply.game.id, null, options);
  }

  /**
   * Return the table of an existing game. It plays the seat of `token`, or the seats of a saved
   * `table.tokens`, or else those of the client's account. With none of these it only watches.
   */
  async table(
    id: string,
    token?: string | Api.SeatToken[] | null,
    options?: CallOptions,
  ): Promise<Table> {
    const saved = typeof token === "string" ? [] : (token ?? []);
    const credential = typeof token === "string" ? token : this.#key;
    const asks = !saved.length && credential !== undefined;
    const [game, own] = await Promise.all([
      this.getGame(id, {}, options),
      asks ? this.getOwnSeats(id, { ...options, token: credential }) : undefined,
    ]);
    const seats = own?.seats ?? [];
    if (typeof token === "string") {
      return new Table(this, { game, tokens: seats.map((seat) => ({ seat, token })) });
    }
    return new Table(this, { game, tokens: saved }, own?.seats);
  }

  /** List the seats that a token or key holds in a game. */
  getOwnSeats(id: string, options?: CallOptions) {
    return this.#get<Api.OwnSeats>(`${gamePath(id)}/seats`, {}, options);
  }

  /** Send a move exactly as given. A `Table` fills in the credential, seat and version for you. */
  async move<A extends Action>(id: string, action: A, body: Moves[A], options?: CallOptions) {
    const path = `${gamePath(id)}/${action}`;
    const result = await this.#post<WithEvents<Api.MoveResult>>(path, body, options);
    for (const poller of this.#pollers) {
      const catchUp = () => poller.version < result.game.version && poller.restart();
      if (poller.gameId === id) setTimeout(catchUp, this.#keepOpen() ? FEED_LAG_MS : 0);
    }
    return result;
  }

  cancelGame(id: string, body: Api.CancelRequest = {}, options?: CallOptions) {
    return this.#post<WithEvents<Api.MoveResult>>(`${gamePath(id)}/cancel`, body, options);
  }

  // Watching

  listGames(query?: Query<"listGames">, options?: CallOptions) {
    return this.#get<Api.GamePage>("games", query, options);
  }

  getGame(id: string, query?: Query<"getGame">, options?: CallOptions) {
    return this.#get<Api.Game>(gamePath(id), query, options);
  }

  getRematch(id: string, options?: CallOptions) {
    return this.#get<Api.Game>(`${gamePath(id)}/rematch`, {}, options);
  }

  listEvents(id: string, query?: Query<"listEvents">, options?: CallOptions) {
    return this.#get<WithEvents<Api.EventPage>>(`${gamePath(id)}/events`, query, options);
  }

  getLog(id: string, options?: CallOptions) {
    return this.#get<WithEvents<Api.Log>>(`${gamePath(id)}/log`, {}, options);
  }

  /** Check a log, or a file that holds one, and return the game that it leads to. */
  replayLog(log: Api.Log | Blob, query?: Query<"replayLog">, options?: CallOptions) {
    const call = { timeoutSeconds: 120, ...options, query, body: log };
    return this.#request<Api.Replay>("POST", "replays", call);
  }

  /**
   * Yield the game's events as they happen, and end after `game_finished`. `after` is a version,
   * or the last event that you have. If the service loses events that you had, such as in a
   * restore from a backup, this throws `log_rewound`.
   */
  async *events(id: string, after: number | GameEvent = 0, options: FeedOptions = {}) {
    const feed = (poller: Poller) => gameFeed(this, poller, id, after, false);
    for await (const { event } of this.#iterate(id, options, feed)) yield event;
  }

  /** Like `events`, but yield `{event, game}`, with the game just after each event. */
  follow(id: string, after: number | GameEvent = 0, options: FeedOptions = {}) {
    return this.#iterate<Moment>(id, options, (poller) => gameFeed(this, poller, id, after, true));
  }

  // Rulings

  /** As the host, name a finished game's winner or void it, for your standings and league. */
  setRuling(id: string, body: Api.RulingRequest, options?: CallOptions) {
    return this.#request<Api.Ruling>("PUT", `${gamePath(id)}/ruling`, { ...options, body });
  }

  getRuling(id: string, options?: CallOptions) {
    return this.#get<Api.Ruling>(`${gamePath(id)}/ruling`, {}, options);
  }

  deleteRuling(id: string, options?: CallOptions) {
    return this.#delete(`${gamePath(id)}/ruling`, options);
  }

  // Rules and advice

  getRules(options?: CallOptions) {
    return this.#get<Api.RuleBook>("rules", {}, options);
  }

  explainRules(body: Api.ExplainRequest, options?: CallOptions) {
    return this.#post<Api.Explanation>("rules/explain", body, options);
  }

  scoreDice(body: Api.ScoreRequest, options?: CallOptions) {
    return this.#post<Api.Score>("score", body, options);
  }

  getAdvice(position: Api.Position, options?: CallOptions) {
    return this.#post<Api.Advice>("advice", position, options);
  }

  getHint(id: string, options?: CallOptions) {
    return this.#get<Api.Hint>(`${gamePath(id)}/hint`, {}, options);
  }

  getStrategy(body: Api.StrategyRequest = {}, options?: CallOptions) {
    return this.#post<Api.StrategyCard>("strategy", body, { timeoutSeconds: 60, ...options });
  }

  /** Wait for a game's review. `onPending` is called whenever it is still being computed. */
  async getReview(id: string, options: CallOptions & { onPending?: () => void } = {}) {
    for (let wait: number | undefined; ; wait = REVIEW_WAIT_SECONDS) {
      const path = `${gamePath(id)}/review`;
      const review = await this.#get<Api.Review | undefined>(path, { wait }, options);
      if (review) return review;
      options.onPending?.();
      if (wait) await sleep(1, options.signal);
    }
  }

  // Accounts

  /** Create an account. To use it, save the reply's `key`, and set `client.key` to it. */
  createAccount(body: Api.CreateAccountRequest, options?: CallOptions) {
    return this.#post<Api.IssuedKey>("accounts", body, options);
  }

  getAccount(options?: CallOptions) {
    return this.#get<Api.Account>("account", {}, options);
  }

  /** Read anyone's current name. */
  getPublicAccount(id: string, options?: CallOptions) {
    return this.#get<Api.PublicAccount>(`accounts/${encodeURIComponent(id)}`, {}, options);
  }

  renameAccount(body: Api.RenameAccountRequest, options?: CallOptions) {
    return this.#request<Api.Account>("PATCH", "account", { ...options, body });
  }

  /** Revoke the account's key and return a new one, which the client then uses in its place. */
  async replaceKey(options?: CallOptions) {
    const issued = await this.#post<Api.IssuedKey>("account/key", {}, options);
    if ((options?.token ?? this.#key) === this.#key) this.#key = issued.key;
    return issued;
  }

  async deleteAccount(options?: CallOptions): Promise<void> {
    // If an earlier attempt deleted the account but its reply was lost, the key is now invalid.
    // An attempt that got a 429 did nothing, so it cannot be that one.
    let mayBeDeleted = false;
    const onRetry = (error: ApiError) => {
      mayBeDeleted ||= error.status !== 429;
      options?.onRetry?.(error);
    };
    await this.#delete("account", { ...options, onRetry }).catch((error) => {
      if (!mayBeDeleted || !hasCode(error, "token_invalid")) throw error;
    });
  }

  listAccountGames(query?: Query<"listAccountGames">, options?: CallOptions) {
    return this.#get<Api.GamePage>("account/games", query, options);
  }

  listStandings(query?: Query<"listStandings">, options?: CallOptions) {
    return this.#get<Api.StandingPage>("account/standings", query, options);
  }

  listLeagueStandings(id: string, query?: Query<"listLeagueStandings">, options?: CallOptions) {
    return this.#get<Api.StandingPage>(`${gamePath(id)}/standings`, query, options);
  }

  listNotices(query?: Query<"listNotices">, options?: CallOptions) {
    return this.#get<Api.NoticePage>("account/notices", query, options);
  }

  /**
   * Yield the account's notices as they come, from the oldest that is kept or from after number
   * `after`. If some of those have expired, this throws `cursor_expired`, with a `next_after`.
   */
  notices(options: FeedOptions & { after?: number } = {}) {
    return this.#iterate(undefined, options, (poller) => noticeFeed(this, poller, options.after));
  }

  setWebhook(body: Api.SetWebhookRequest, options?: CallOptions) {
    return this.#request<Api.Webhook>("PUT", "account/webhook", { ...options, body });
  }

  getWebhook(options?: CallOptions) {
    return this.#get<Api.Webhook>("account/webhook", {}, options);
  }

  deleteWebhook(options?: CallOptions) {
    return this.#delete("account/webhook", options);
  }

  #request<Reply>(method: Method, path: string, call: Call): Promise<Reply> {
    return this.#connection.request(method, path, { ...call, token: call.token ?? this.#key });
  }

  #get<Reply>(path: string, query: Call["query"], options?: CallOptions): Promise<Reply> {
    return this.#request("GET", path, { ...options, query });
  }

  #post<Reply>(path: string, body: object, options?: CallOptions): Promise<Reply> {
    return this.#request("POST", path, { ...options, body });
  }

  async #delete(path: string, options?: CallOptions): Promise<void> {
    await this.#request("DELETE", path, { ...options });
  }

  async *#iterate<Item>(
    gameId: string | undefined,
    options: FeedOptions,
    feed: (poller: Poller) => AsyncGenerator<Item>,
  ): AsyncGenerator<Item> {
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
}
