import { signal } from "@preact/signals";
import type { GameEvent, Player, Moment as Update } from "greed-client";
import { client } from "../app/client.js";
import { preference } from "../game/storage.js";

/** How long each kind of event stays in view, in milliseconds. */
const PAUSES: Record<string, number> = {
  turn_started: 600,
  dice_rolled: 1100,
  dice_set_aside: 900,
  turn_banked: 1300,
  greeded_out: 1900,
  penalty_paid: 1900,
  carried_over: 1100,
  move_undone: 900,
  turn_timed_out: 1900,
  player_resigned: 1200,
  final_round_started: 2400,
};

export const PACES: Record<string, number> = { relaxed: 2, steady: 1, quick: 0.45 };

// An AI's events are shown for this fraction of the time, so three AI turns take about 8 s.
const AI_SHARE = 0.42;

// The longest that an event waits to be shown, at the steady pace.
const MAX_LAG_MS = 10_000;

// At most this fraction of a player's turn clock is spent on showing earlier turns.
const CLOCK_SHARE = 0.1;

const pace = () => PACES[preference("pace")] ?? 1;

export const isByAi = (event: GameEvent, players: Player[]) =>
  "seat" in event && players[event.seat]?.kind === "ai";

export function pauseAfter(event: GameEvent, players: Player[]) {
  const routine = isByAi(event, players) && event.type !== "final_round_started";
  return (PAUSES[event.type] ?? 0) * (routine ? AI_SHARE : 1) * pace();
}

/** What the pacer needs from its `Match`. */
interface Display {
  isMine: (seat: number) => boolean;
  /** Return whether nobody needs time to take in this event. */
  isInstant: (update: Update) => boolean;
  show: (update: Update, skipped: boolean) => void;
}

/** Shows events at a speed that a person can follow, because an AI's whole turn arrives at once. */
export class Pacer {
  readonly #display: Display;
  readonly #queue = signal<(Update & { pause: number; showBy: number })[]>([]);
  /** The event that is being held in view: when it was shown, and its usual pause. */
  #holding: { since: number; pause: number } | null = null;
  #timer = 0;
  #skipping = false;
  #speed = 1;

  constructor(display: Display, signal: AbortSignal) {
    this.#display = display;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get canSkip() {
    return this.#queue.value.length > 0;
  }

  /** Whether events are being shown at over twice the usual speed, to catch up. */
  get isHurrying() {
    return this.canSkip && this.#speed > 2;
  }

  add(update: Update) {
    const pause = this.#display.isInstant(update)
      ? 0
      : pauseAfter(update.event, update.game.players);
    const showBy = Date.now() + MAX_LAG_MS * pace();
    this.#queue.value = [...this.#queue.value, { ...update, pause, showBy }];
    this.#run();
  }

  /** Skip all pauses until a person's turn, including those of AI turns that are yet to arrive. */
  skip() {
    if (!this.canSkip) return;
    this.#skipping = true;
    this.wake();
  }

  /** End the current pause. */
  wake() {
    this.#holding = null;
    this.#run();
  }

  /** Show the events that are due. The current pause gets shorter as the queue grows. */
  #run() {
    clearTimeout(this.#timer);
    while (this.canSkip) {
      const wait = this.#timeLeft();
      if (wait > 0) {
        this.#timer = setTimeout(() => this.wake(), wait);
        return;
      }
      const [next, ...rest] = this.#queue.value;
      this.#queue.value = rest;
      this.#display.show(next, this.#skipping);
      this.#holding = this.#skipping ? null : { since: Date.now(), pause: next.pause };
      const { turn, players } = next.game;
      if (!rest.length && turn && players[turn.seat].kind === "human") this.#skipping = false;
    }
  }

  /** Return how much longer the event on the screen stays there. */
  #timeLeft() {
    if (!this.#holding || document.hidden) return 0;
    const { since, pause } = this.#holding;
    const queue = this.#queue.value;
    const { turn, turn_seconds } = queue[queue.length - 1].game;
    const clock = (turn_seconds ?? Infinity) * 1000;
    this.#speed = this.#speedNeeded(pause);
    const left =
      since + Math.floor(Math.min(pause / this.#speed, clock * CLOCK_SHARE)) - Date.now();
    if (!turn?.deadline || !this.#display.isMine(turn.seat)) return left;
    const spare = Date.parse(turn.deadline) - clock * (1 - CLOCK_SHARE) - client.serverNow();
    return Math.min(left, spare / queue.length);
  }

  /** Return the speed-up that shows each queued event by its `showBy` time, after a first `wait`. */
  #speedNeeded(wait: number) {
    const now = Date.now();
    let speed = 1;
    for (const { pause, showBy } of this.#queue.value) {
      speed = Math.max(speed, showBy > now ? wait / (showBy - now) : Infinity);
      wait += pause;
    }
    return speed;
  }
}
