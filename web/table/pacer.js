/** @import {GameEvent, Seat} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { serverNow } from "../api/time.js";
import { preference } from "../game/storage.js";

/**
 * How long each kind of event stays in view, in milliseconds.
 * @type {Record<string, number>}
 */
const PAUSES = {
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

/** @type {Record<string, number>} */
export const PACES = { relaxed: 2, steady: 1, quick: 0.45 };

// An AI's events are shown for this fraction of the time, so three AI turns take about 8 s.
const AI_SHARE = 0.42;

// The longest that an event waits to be shown, at the steady pace.
const MAX_LAG_MS = 10_000;

// At most this fraction of a player's turn clock is spent on showing earlier turns.
const CLOCK_SHARE = 0.1;

const CHOICES = ["dice_set_aside", "carried_over", "move_undone"];

const pace = () => PACES[preference("pace")] ?? 1;

/** @param {GameEvent} event @param {Seat[]} players */
export function pauseAfter(event, players) {
  const byAi = "seat" in event && players[event.seat]?.kind === "ai";
  const routine = byAi && event.type !== "final_round_started";
  return (PAUSES[event.type] ?? 0) * (routine ? AI_SHARE : 1) * pace();
}

/** Shows events at a speed that a person can follow, because an AI's whole turn arrives at once. */
export class Pacer {
  /** @type {{event: GameEvent, hold: number, showBy: number}[]} */
  #queue = [];
  #timer = 0;
  #skipping = false;
  #speed = 1;
  #table;

  /**
   * @param {object} table
   * @param {() => GameState} table.state
   * @param {(seat: number) => boolean} table.isMine
   * @param {(event: GameEvent, skipped: boolean) => void} table.show
   * @param {() => void} table.onIdle Called after each run of events.
   * @param {AbortSignal} signal
   */
  constructor(table, signal) {
    this.#table = table;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get canSkip() {
    return this.#queue.length > 0;
  }

  /** Whether events are being shown at over twice the usual speed, to catch up. */
  get isHurrying() {
    return this.canSkip && this.#speed > 2;
  }

  /** @param {GameEvent[]} events */
  add(events) {
    const { players } = this.#table.state();
    const showBy = Date.now() + MAX_LAG_MS * pace();
    this.#queue.push(
      ...events.map((event) => ({ event, hold: pauseAfter(event, players), showBy })),
    );
    this.#run();
  }

  /**
   * Skip all pauses until a person's turn, including those of AI turns that have not arrived yet.
   */
  skip() {
    if (!this.canSkip) return;
    this.#skipping = true;
    this.wake();
  }

  /** End the current pause. */
  wake() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#run();
  }

  #run() {
    while (!this.#timer) {
      const next = this.#queue.shift();
      if (!next) break;
      this.#table.show(next.event, this.#skipping);
      const hold = this.#skipping || document.hidden ? 0 : this.#hold(next.event, next.hold);
      if (hold > 0) this.#timer = setTimeout(() => this.wake(), hold);
    }
    const { turn, players } = this.#table.state();
    if (turn && !turn.ended && players[turn.seat].kind === "human") this.#skipping = false;
    this.#table.onIdle();
  }

  /** @param {GameEvent} event @param {number} usual */
  #hold(event, usual) {
    const { real_dice, turn_seconds } = this.#table.state().setup;
    // Nobody needs to be shown what they have just chosen or entered.
    const ownDoing = real_dice ? [...CHOICES, "dice_rolled", "turn_started"] : CHOICES;
    if (ownDoing.includes(event.type) && "seat" in event && this.#table.isMine(event.seat))
      return 0;
    const clock = (turn_seconds ?? Infinity) * 1000;
    this.#speed = this.#speedNeeded(usual);
    const hold = Math.floor(Math.min(usual / this.#speed, clock * CLOCK_SHARE));
    const next = this.#queue.map((it) => it.event).findLast((it) => it.type === "turn_started");
    if (!next?.deadline || !this.#table.isMine(next.seat)) return hold;
    const spare = Date.parse(next.deadline) - clock * (1 - CLOCK_SHARE) - serverNow();
    return Math.min(hold, spare / this.#queue.length);
  }

  /**
   * Return the speed-up that is needed to show every queued event by its `showBy` time.
   * @param {number} wait The usual pause before the first.
   */
  #speedNeeded(wait) {
    const now = Date.now();
    let speed = 1;
    for (const { hold, showBy } of this.#queue) {
      speed = Math.max(speed, showBy > now ? wait / (showBy - now) : Infinity);
      wait += hold;
    }
    return speed;
  }
}
