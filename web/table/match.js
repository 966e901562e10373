/** @import {Action, Credential, Game, GameEvent, Move} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { codeOf } from "../api/client.js";
import { Feed } from "../api/feed.js";
import { getGame, move } from "../api/routes.js";
import { retireKey } from "../game/account.js";
import { reloadScreen } from "../game/links.js";
import { credentialFor, dropInvalidTokens, seatsHeld } from "../game/seats.js";
import {
  LOST_MOVES,
  nextNonce,
  recordDelivery,
  recordEvents,
  recordLostEvents,
} from "../game/seen-events.js";
import { applyEvent, liveTurn } from "../game/state.js";
import { forgetSeat } from "../game/storage.js";
import { Pacer } from "./pacer.js";

/**
 * A live game on this device. Events arrive from the feed, and the pacer shows them one at a time.
 * The player can move once the screen has caught up with the server.
 */
export class Match {
  /** @type {Game | null} */
  #game = null;
  /** @type {Action | null} The move that is being sent. */
  pending = null;
  #fetching = false;
  #listener;

  /**
   * @param {GameEvent[]} events
   * @param {GameState} state The state after those events.
   * @param {object} listener
   * @param {(state: GameState, skipped: boolean) => void} listener.onState Called for every event.
   * @param {() => void} listener.onChange
   * @param {(error: unknown) => void} listener.onError
   * @param {AbortSignal} signal
   */
  constructor(events, state, listener, signal) {
    this.id = state.setup.game_id;
    this.state = state;
    this.#listener = { ...listener, onChange: () => signal.aborted || listener.onChange() };
    this.pacer = new Pacer(
      {
        state: () => this.state,
        isMine: (seat) => this.mySeats.includes(seat),
        show: (event, skipped) => {
          this.state = applyEvent(this.state, event);
          listener.onState(this.state, skipped);
        },
        onIdle: () => this.refresh(),
      },
      signal,
    );
    this.feed = new Feed(
      this.id,
      events,
      {
        onEvents: (fresh) => this.#receive(fresh),
        onContact: () => this.refresh(),
        onLost: () => this.#rewind(),
      },
      signal,
    );
  }

  /** The seats played on this device. */
  get mySeats() {
    return seatsHeld(this.id, this.state.players);
  }

  get isMyTurn() {
    return this.mySeats.includes(liveTurn(this.state)?.seat ?? -1);
  }

  /** The turn and its legal options if it is this device's, even while a move is being sent. */
  get turn() {
    const current = this.#caughtUp && this.#game?.version === this.feed.version;
    return current && this.isMyTurn ? (this.#game?.turn ?? null) : null;
  }

  /** The same as `turn`, but null while a move is being sent. */
  get playableTurn() {
    return this.pending ? null : this.turn;
  }

  get #caughtUp() {
    return this.state.last.version === this.feed.version;
  }

  /** Redraw. If it is this device's turn and no reply has included the legal moves, fetch them. */
  async refresh() {
    this.#listener.onChange();
    if (this.pending || this.#fetching || !this.#caughtUp || !this.isMyTurn) return;
    if (this.#game && this.#game.version >= this.feed.version) return;
    const known = this.feed.version;
    this.#fetching = true;
    try {
      this.#game = await getGame(this.id);
    } catch (error) {
      return this.#listener.onError(error);
    } finally {
      this.#fetching = false;
    }
    if (this.#game.version < known) this.#rewind();
    else this.refresh();
  }

  /** @param {Action} action @param {Move} body */
  async play(action, body) {
    const turn = this.playableTurn;
    if (!turn) return;
    const serverRolls = action === "roll" && !this.state.setup.real_dice;
    const nonce = serverRolls ? nextNonce(this.id, this.feed.events, turn.seat) : undefined;
    await this.#send(turn.seat, action, { expected_version: this.feed.version, ...body, nonce });
  }

  /**
   * Take back the step that is shown. The version makes sure that two devices which undo together
   * take back only one.
   */
  async undo() {
    const { step, players } = this.state;
    const seat = this.mySeats.find((it) => !players[it].out);
    this.pacer.skip();
    if (!step || seat === undefined || this.pending) return;
    if (step !== this.state.step) return this.#listener.onError(TOO_LATE);
    await this.#send(seat, "undo", { expected_version: this.feed.version });
  }

  /** @param {number} seat */
  resign(seat) {
    return this.#send(seat, "resign", {});
  }

  /**
   * Leave a seat before the game starts. Without the version, this could resign a game that has
   * just started.
   * @param {number} seat
   */
  leave(seat) {
    return this.#send(seat, "resign", { expected_version: this.state.last.version });
  }

  /** @param {number} seat @param {Action} action @param {Move} body */
  async #send(seat, action, body) {
    const credential = credentialFor(this.id, this.state.players[seat]);
    /** @param {boolean} accepted */
    const delivered = (accepted) => body.nonce && recordDelivery(this.id, body.nonce, accepted);
    // Once the roll is on the table, only the server's answer can say whose it was.
    const onRetry = () => this.feed.version === body.expected_version && delivered(false);
    this.pending = action;
    this.pacer.wake();
    try {
      const reply = await move(this.id, action, credential, body, onRetry);
      delivered(true);
      this.#game = reply.game;
      this.feed.add(reply.events);
    } catch (error) {
      delivered(false);
      this.#recover(error, seat, credential);
    } finally {
      this.pending = null;
      this.refresh();
    }
  }

  /** @param {GameEvent[]} fresh */
  async #receive(fresh) {
    recordEvents(this.id, this.feed.events);
    this.pacer.add(fresh);
    if (await dropInvalidTokens(this.id, fresh)) this.refresh();
  }

  #rewind() {
    recordLostEvents(this.id);
    reloadScreen(LOST_MOVES);
  }

  /** @param {unknown} error @param {number} seat @param {Credential} credential */
  #recover(error, seat, credential) {
    const code = codeOf(error);
    if (code === "token_invalid") {
      if (credential.seat === undefined) forgetSeat(this.id, seat);
      else retireKey(credential.token);
    }
    const replaced = code === "token_invalid" && this.mySeats.includes(seat);
    this.feed.poll();
    this.#listener.onError(
      replaced
        ? "That seat link did not work, so this device switched to another one that it had saved. Try again."
        : (PLAYER_MESSAGES.get(code) ?? error),
    );
  }
}

const TOO_LATE = "The game changed before your move arrived, so that move was not played.";

// The API's messages for these codes are written for programmers, so players get these instead.
const PLAYER_MESSAGES = new Map([
  ["stale_version", TOO_LATE],
  ["token_invalid", "This device no longer holds that seat. You can still watch."],
  ["not_your_seat", "This device no longer holds that seat. You can still watch."],
]);
