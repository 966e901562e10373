import type { Client } from "./client.js";
import type { CallOptions } from "./connection.js";
import { ApiError, hasCode } from "./errors.js";
import type { FeedOptions } from "./feeds.js";
import type * as Api from "./schema.js";
import type { Action, GameEvent, Moves } from "./types.js";

const WAIT_SECONDS = 20;

/**
 * One game, and the seats that this client plays in it. Each move supplies the credential, `seat`,
 * `expected_version` and an idempotency key, and returns the game.
 *
 * The credentials are private fields, so they do not show in `console.log` or `JSON.stringify`.
 */
export class Table {
  readonly id: string;
  /** The numbers of the seats that this table plays. */
  readonly seats: number[];
  readonly #client: Client;
  readonly #tokens: Api.SeatToken[];
  readonly #invite: string | null;
  #game: Api.Game;
  /** The latest version that the caller has seen. `events` can take it past that of `#game`. */
  #version: number;

  /** Use `client.createGame`, `client.join` or `client.table`. */
  constructor(client: Client, seated: Api.JoinedGame | Api.CreatedGame, seats?: number[]) {
    this.id = seated.game.id;
    this.#client = client;
    this.#tokens = seated.tokens;
    this.#invite = "invite" in seated ? seated.invite : null;
    this.seats = seats ?? seated.tokens.map(({ seat }) => seat);
    this.#game = seated.game;
    this.#version = seated.game.version;
  }

  /** The latest state that this table has seen. */
  get game(): Api.Game {
    return this.#game;
  }

  /** Save these to come back with `client.table(id, tokens)`. The service gives them only once. */
  get tokens(): Api.SeatToken[] {
    return this.#tokens;
  }

  /** What a friend needs to join. Only the table that created the game has it. */
  get invite(): string | null {
    return this.#invite;
  }

  get isMyTurn(): boolean {
    return this.seats.includes(this.#game.turn?.seat ?? -1);
  }

  /** Read the game again. */
  refresh(options?: CallOptions): Promise<Api.Game> {
    return this.#load({}, options);
  }

  /** Return true once one of this table's seats is on turn, or false once the game has finished. */
  async waitForTurn(options: Pick<CallOptions, "signal"> = {}): Promise<boolean> {
    const untilAnswered = { ...options, retrySeconds: Infinity };
    if (this.#game.version < this.#version) await this.refresh(untilAnswered);
    while (!this.isMyTurn && this.#game.status !== "finished") {
      const [seat, ...others] = this.#playingSeats();
      if (seat !== undefined && !others.length) {
        await this.#load({ seat, wait: WAIT_SECONDS }, untilAnswered);
      } else {
        // The service can wait for only one seat's turn, so wait for any event.
        const query = { after: this.#game.version, limit: 1, wait: WAIT_SECONDS };
        await this.#client.listEvents(this.id, query, untilAnswered).catch((error) => {
          if (!hasCode(error, "stale_version")) throw error;
        });
        await this.refresh(untilAnswered);
      }
    }
    return this.isMyTurn;
  }

  roll(body: Moves["roll"] = {}, options?: CallOptions) {
    return this.#move("roll", body, options);
  }

  setAside(body: Moves["set-aside"], options?: CallOptions) {
    return this.#move("set-aside", body, options);
  }

  bank(body: Moves["bank"] = {}, options?: CallOptions) {
    return this.#move("bank", body, options);
  }

  /** With real dice, enter a whole turn. */
  record(body: Moves["record"], options?: CallOptions) {
    return this.#move("record", body, options);
  }

  /** With real dice, take back the last step. */
  undo(body: Moves["undo"] = {}, options?: CallOptions) {
    return this.#move("undo", body, options);
  }

  /** With real dice, change the points of an earlier turn. */
  correct(body: Moves["correct"], options?: CallOptions) {
    return this.#move("correct", body, options);
  }

  /** Give up a seat. If this table plays several, name the `seat`. */
  async resign(body: Moves["resign"] = {}, options?: CallOptions) {
    if (body.seat == null && this.#playingSeats().length > 1) {
      const detail = "This table plays several seats. Say which `seat` resigns.";
      throw new ApiError({ code: "invalid_request", detail });
    }
    // Other players' moves must not block a resignation. But someone who leaves a waiting game
    // does not mean to lose one that has just started.
    const version = this.#game.status === "waiting" ? {} : { expected_version: null };
    return this.#move("resign", { ...version, ...body }, options);
  }

  /** End a game that has not started. */
  async cancel(options?: CallOptions): Promise<Api.Game> {
    const token = this.#tokens[0]?.token;
    const { game } = await this.#client.cancelGame(this.id, {}, { token, ...options });
    return this.#see(game);
  }

  /** Take this table's seats in the rematch, and return its table. */
  async rematch(options?: CallOptions): Promise<Table> {
    const tables: Table[] = [];
    for (const seat of this.seats.length ? this.seats : [undefined]) {
      const ask = (token?: string) =>
        this.#client.rematch(this.id, { seat }, { token, ...options });
      // Once an account's key is replaced, its older tokens may no longer start a game.
      const askWithKey = (error: unknown) =>
        hasCode(error, "not_your_seat") && this.#client.key ? ask() : Promise.reject(error);
      tables.push(await ask(this.#tokenOf(seat)).catch(askWithKey));
    }
    const last = tables[tables.length - 1];
    const tokens = tables.flatMap((table) => table.tokens);
    return tokens.length ? new Table(this.#client, { game: last.game, tokens }) : last;
  }

  /** Yield the game's events as they happen. See `client.events`. */
  async *events(after: number | GameEvent = 0, options?: FeedOptions) {
    for await (const event of this.#client.events(this.id, after, options)) {
      this.#version = Math.max(this.#version, event.version);
      yield event;
    }
  }

  /** Yield `{event, game}` as the game goes on. See `client.follow`. */
  async *follow(after: number | GameEvent = 0, options?: FeedOptions) {
    for await (const moment of this.#client.follow(this.id, after, options)) {
      this.#see(moment.game);
      yield moment;
    }
  }

  log(options?: CallOptions) {
    return this.#client.getLog(this.id, options);
  }

  hint(options?: CallOptions) {
    return this.#client.getHint(this.id, options);
  }

  review(options?: Parameters<Client["getReview"]>[1]) {
    return this.#client.getReview(this.id, options);
  }

  async #move<A extends Action>(action: A, body: Moves[A], options?: CallOptions) {
    const expected_version = this.#version;
    if (this.#game.version < expected_version) await this.refresh(options);
    const onTurn = this.isMyTurn ? this.#game.turn?.seat : undefined;
    const seat = body.seat ?? onTurn ?? this.#playingSeats()[0] ?? this.seats[0];
    const withToken = { token: this.#tokenOf(seat), ...options };
    try {
      const move = { expected_version, ...body, seat };
      return this.#see((await this.#client.move(this.id, action, move, withToken)).game);
    } catch (error) {
      // The caller needs the current game to choose another move.
      if (hasCode(error, "stale_version")) await this.refresh(options);
      throw error;
    }
  }

  async #load(query: { seat?: number; wait?: number }, options?: CallOptions): Promise<Api.Game> {
    const before = this.#version;
    const game = await this.#client.getGame(this.id, query, options);
    // An older game is only out of date if something newer arrived meanwhile. Otherwise the
    // service has been restored from a backup, and its game is the true one.
    if (this.#version === before) {
      this.#game = game;
      this.#version = game.version;
    }
    return this.#see(game);
  }

  #see(game: Api.Game): Api.Game {
    if (game.version >= this.#game.version) this.#game = game;
    this.#version = Math.max(this.#version, game.version);
    return game;
  }

  #playingSeats(): number[] {
    return this.seats.filter((seat) => !this.#game.players[seat].resigned);
  }

  #tokenOf(seat: number | undefined): string | undefined {
    return this.#tokens.find((it) => it.seat === seat)?.token;
  }
}
