import { signal } from "@preact/signals";
import type { Action, Game, Moves, Moment as Update } from "greed-client";
import { client } from "../app/client.js";
import { codeOf, isOutage } from "../app/errors.js";
import { retireKey } from "../game/account.js";
import { reloadScreen } from "../game/links.js";
import type { Moment } from "../game/moment.js";
import { credentialFor, dropInvalidTokens, seatsHeld } from "../game/seats.js";
import {
  LOST_MOVES,
  nextNonce,
  recordDelivery,
  recordEvents,
  recordLostEvents,
} from "../game/seen-events.js";
import { forgetSeat, saveGame } from "../game/storage.js";
import { notify } from "../ui/messages.js";
import { isByAi, Pacer } from "./pacer.js";
import { type Intent, type Question, questionAbout } from "./questions.js";

const TOO_LATE = "The game changed before your move arrived, so that move was not played.";
const SEAT_LOST = "This device no longer holds that seat. You can still watch.";

// The API's messages for these codes are written for programmers, so players get these instead.
const PLAYER_MESSAGES = new Map([
  ["stale_version", TOO_LATE],
  ["token_invalid", SEAT_LOST],
  ["not_your_seat", SEAT_LOST],
]);

// Nobody needs time to take in what they have just chosen.
const CHOICES = ["dice_set_aside", "carried_over"];

/**
 * A live game on this device. The client's `follow` brings each event with the game after it, and
 * the pacer shows them one at a time. The player can move once the screen has caught up.
 *
 * The getters read signals, so a component that uses them is drawn again when they change.
 */
export class Match {
  readonly id: string;
  readonly pacer: Pacer;
  /** Called for each event as it is shown. */
  onShow?: (moment: Moment, skipped: boolean) => void;
  readonly #log: Moment["log"];
  readonly #live;
  readonly #shown;
  readonly #seatChanges = signal(0);
  readonly #pending = signal<Action | null>(null);
  readonly #question = signal<(Question & { answer: (yes: boolean) => void }) | null>(null);
  readonly #isTelevision: boolean;
  readonly #signal: AbortSignal;

  /** A television only watches, even in a browser that holds seats. */
  constructor({ game, log }: Moment, visit: AbortSignal, isTelevision = false) {
    this.id = game.id;
    this.#log = log;
    this.#live = signal(game);
    this.#shown = signal(game);
    this.#isTelevision = isTelevision;
    this.#signal = visit;
    this.pacer = new Pacer(
      {
        isMine: (seat) => this.mySeats.includes(seat),
        isInstant: (update) => this.#isInstant(update),
        show: ({ game }, skipped) => {
          this.#shown.value = game;
          this.onShow?.(this.moment, skipped);
        },
      },
      visit,
    );
    this.#follow().catch((error) => this.#stopped(error));
  }

  /** What is on the screen. */
  get moment(): Moment {
    return { game: this.#shown.value, log: this.#log };
  }

  get game(): Game {
    return this.#shown.value;
  }

  /** The latest that has arrived, which may be some turns ahead of the screen. */
  get live(): Moment {
    return { game: this.#live.value, log: this.#log };
  }

  /** The seats played on this device. */
  get mySeats(): number[] {
    this.#seatChanges.value; // Storage has no signal, so depend on this one.
    return this.#isTelevision ? [] : seatsHeld(this.id, this.game.players);
  }

  /** Those of `mySeats` that have not resigned. */
  get playingSeats(): number[] {
    return this.mySeats.filter((seat) => !this.game.players[seat].resigned);
  }

  get isMyTurn() {
    return this.mySeats.includes(this.game.turn?.seat ?? -1);
  }

  /** The turn if it is this device's and the screen has caught up, even while a move is sent. */
  get turn() {
    return this.isMyTurn && this.game === this.#live.value ? this.game.turn : null;
  }

  /** The move that is being sent. */
  get pending() {
    return this.#pending.value;
  }

  /** What the player must confirm before their move is sent. */
  get question() {
    return this.#question.value;
  }

  /** Call this after saving or forgetting a seat. */
  seatsChanged() {
    this.#seatChanges.value++;
  }

  /**
   * Play a move of the turn, unless there is a reason to ask first and the player goes back.
   * Return whether it was played.
   */
  async play<A extends Action>(action: A, body: Moves[A], intent: Intent) {
    const { turn, moment } = this;
    if (!turn || this.pending) return false;
    // The checks may need the service, so the move counts as pending and a second tap does nothing.
    this.#pending.value = action;
    const question = await questionAbout(moment, turn, intent).catch((error) => {
      notify(error);
      return undefined;
    });
    this.#pending.value = null;
    if (question === undefined || this.#signal.aborted) return false;
    if (question && this.turn === turn && !(await this.#ask(question))) return false;

    const serverRolls = action === "roll" && !moment.game.real_dice;
    const nonce = serverRolls ? nextNonce(this.id, this.#log, turn.seat) : undefined;
    return this.#send(turn.seat, action, { ...body, expected_version: moment.game.version, nonce });
  }

  /**
   * Take back the step that is shown. The version makes sure that two devices which undo together
   * take back only one.
   */
  async undo() {
    const step = this.game.undo;
    this.pacer.skip();
    if (!step || this.pending) return false;
    if (step.version !== this.game.undo?.version) {
      notify(TOO_LATE);
      return false;
    }
    return this.#send(this.playingSeats[0], "undo", { expected_version: this.game.version });
  }

  /** Give an earlier turn new points. An error goes to `onError`, so that a form can show it. */
  correct(turn: number, points: number, onError: (error: unknown) => void) {
    const body = { turn, points, expected_version: this.#live.value.version };
    return this.#send(this.playingSeats[0], "correct", body, onError);
  }

  /** Before the start this only leaves the seat, and the version stops it from doing more. */
  resign(seat: number) {
    const { status, version } = this.game;
    return this.#send(seat, "resign", status === "waiting" ? { expected_version: version } : {});
  }

  #ask(question: Question) {
    return new Promise<boolean>((resolve) => {
      const answer = (yes: boolean) => {
        this.#question.value = null;
        resolve(yes);
      };
      this.#question.value = { ...question, answer };
    });
  }

  /** Send a move, and stay pending until its events have arrived. Return whether it was played. */
  async #send<A extends Action>(
    seat: number,
    action: A,
    body: Moves[A],
    onError: (error: unknown) => void = notify,
  ) {
    const credential = credentialFor(this.id, this.game.players[seat]);
    const nonce = "nonce" in body && body.nonce;
    const delivered = (accepted: boolean) => nonce && recordDelivery(this.id, nonce, accepted);
    // Once the roll is on the table, only the service's answer can say whose it was.
    const onRetry = () => this.#log.length === body.expected_version && delivered(false);
    this.#pending.value = action;
    this.pacer.wake();
    try {
      const move = { ...body, seat: credential.seat };
      const { game } = await client.move(this.id, action, move, { ...credential, onRetry });
      delivered(true);
      await this.#arrival(game.version);
      return true;
    } catch (error) {
      delivered(false);
      const code = codeOf(error);
      if (code === "token_invalid") {
        if (credential.seat === undefined) forgetSeat(this.id, seat);
        else retireKey(credential.token);
        this.seatsChanged();
      }
      // A refusal may mean that events were missed. In an outage the feed is already retrying, and
      // restarting it would look like a recovery, which clears the error.
      if (!isOutage(error)) client.reconnect();
      onError(PLAYER_MESSAGES.get(code) ?? error);
      return false;
    } finally {
      this.#pending.value = null;
    }
  }

  /** Wait until `follow` has brought the event with this version. */
  async #arrival(version: number) {
    let stop = () => {};
    await new Promise((resolve) => {
      stop = this.#live.subscribe((game) => game.version >= version && resolve(game));
    });
    stop();
  }

  async #follow() {
    for await (const update of client.follow(this.id, this.#log.at(-1), { signal: this.#signal })) {
      const { event, game } = update;
      this.#log.push(event);
      recordEvents(this.id, this.#log);
      if (game.status === "finished") saveGame(this.id, { finished: true });
      this.#live.value = game;
      // A question is about one position, and a timeout or another device can end that.
      this.question?.answer(false);
      this.pacer.add(update);
      if (event.type === "player_left") {
        dropInvalidTokens(this.id, [event]).then(() => this.seatsChanged());
      }
    }
  }

  #stopped(error: unknown) {
    if (this.#signal.aborted) return;
    if (["log_rewound", "game_not_found"].includes(codeOf(error))) {
      recordLostEvents(this.id);
      reloadScreen(LOST_MOVES);
    } else {
      notify("This page has stopped following the game. Reload it to carry on.");
    }
  }

  #isInstant({ event, game }: Update) {
    // People with real dice have seen the turn on their own table, and may enter the next at once.
    if (game.real_dice && !this.#isTelevision) return !isByAi(event, game.players);
    return CHOICES.includes(event.type) && "seat" in event && this.mySeats.includes(event.seat);
  }
}
