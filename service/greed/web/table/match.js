/** @import {Credential, Game, GameEvent, Move} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { codeOf } from "../api/client.js";
import { Feed } from "../api/feed.js";
import { getGame, move } from "../api/routes.js";
import { retireKey } from "../game/account.js";
import { revisit } from "../game/links.js";
import { replaceToken } from "../game/saved.js";
import { advance, liveTurn } from "../game/scene.js";
import { credentialFor, dropVoidTokens, seatsHeld } from "../game/seats.js";
import { LOST_MOVES, nextNonce, witness, witnessLoss } from "../game/witness.js";
import { Pacer } from "./pacer.js";

/**
 * A live game as this device sees it. Events arrive on the feed and are shown at the pacer's
 * speed. A move is offered once the scene has caught up with the server.
 */
export class Match {
  /** @type {Game | null} */
  #game = null;
  /** @type {"roll" | "bank" | "resign" | null} The move on its way to the server. */
  pending = null;
  #fetching = false;
  #listener;

  /**
   * @param {GameEvent[]} events
   * @param {Scene} scene The scene after those events.
   * @param {object} listener
   * @param {(scene: Scene, skipped: boolean) => void} listener.onScene Called for every event.
   * @param {() => void} listener.onChange
   * @param {(error: unknown) => void} listener.onError
   * @param {AbortSignal} signal
   */
  constructor(events, scene, listener, signal) {
    this.id = scene.setup.game_id;
    this.scene = scene;
    this.#listener = { ...listener, onChange: () => signal.aborted || listener.onChange() };
    this.pacer = new Pacer(
      {
        scene: () => this.scene,
        isMine: (seat) => this.mine.includes(seat),
        show: (event, skipped) => {
          this.scene = advance(this.scene, event);
          listener.onScene(this.scene, skipped);
        },
        rest: () => this.refresh(),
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
  get mine() {
    return seatsHeld(this.id, this.scene.players);
  }

  get isMyTurn() {
    return this.mine.includes(liveTurn(this.scene)?.seat ?? -1);
  }

  /** This device's turn, with the server's list of what is legal. It stays while a move is sent. */
  get turn() {
    const current = this.#caughtUp && this.#game?.version === this.feed.version;
    return current && this.isMyTurn ? (this.#game?.turn ?? null) : null;
  }

  /** The turn, if it can be played here and now. */
  get offer() {
    return this.pending ? null : this.turn;
  }

  get #caughtUp() {
    return this.scene.last.version === this.feed.version;
  }

  /** Redraws, and fetches the legal moves if they are wanted and no reply has brought them. */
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

  /** @param {"roll" | "bank"} action @param {number[]} [set_aside] */
  async play(action, set_aside) {
    const turn = this.offer;
    if (!turn) return;
    const nonce = action === "roll" ? nextNonce(this.id, this.feed.events, turn.seat) : undefined;
    await this.#send(turn.seat, action, { set_aside, nonce, expected_version: this.feed.version });
  }

  /** @param {number} seat */
  resign(seat) {
    return this.#send(seat, "resign", {});
  }

  /**
   * Gives a seat up before the start. The version keeps this from resigning a game that has begun.
   * @param {number} seat
   */
  leave(seat) {
    return this.#send(seat, "resign", { expected_version: this.scene.last.version });
  }

  /** @param {number} seat @param {"roll" | "bank" | "resign"} action @param {Move} body */
  async #send(seat, action, body) {
    const credential = credentialFor(this.id, this.scene.players[seat]);
    this.pending = action;
    this.pacer.wake();
    try {
      const reply = await move(this.id, action, credential, body);
      this.#game = reply.game;
      this.feed.add(reply.events);
    } catch (error) {
      this.#recover(error, seat, credential);
    } finally {
      this.pending = null;
      this.refresh();
    }
  }

  /** @param {GameEvent[]} fresh */
  async #receive(fresh) {
    witness(this.id, this.feed.events);
    this.pacer.add(fresh);
    if (await dropVoidTokens(this.id, fresh)) this.refresh();
  }

  #rewind() {
    witnessLoss(this.id);
    revisit(LOST_MOVES);
  }

  /** @param {unknown} error @param {number} seat @param {Credential} credential */
  #recover(error, seat, credential) {
    const code = codeOf(error);
    if (code === "token_invalid") {
      if (credential.seat === undefined) replaceToken(this.id, seat);
      else retireKey(credential.token);
    }
    const replaced = code === "token_invalid" && this.mine.includes(seat);
    this.feed.poll();
    this.#listener.onError(
      replaced
        ? "This device has another way into your seat, and now uses that. Try again."
        : (REWORDED.get(code) ?? error),
    );
  }
}

// The API's own words for these are meant for a programmer.
const REWORDED = new Map([
  ["stale_version", "The game had moved on, so that move was not played."],
  ["token_invalid", "This device no longer holds that seat, so it is watching."],
  ["not_your_seat", "This device no longer holds that seat, so it is watching."],
]);
