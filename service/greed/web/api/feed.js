/** @import {GameEvent} from "./types.js" */
import { codeOf } from "./client.js";
import { connection, mayHold, reportTrouble } from "./connection.js";
import { gamePath, getEvents } from "./routes.js";

// A page cannot see the stream's heartbeats, so after a silence it asks whether it missed anything.
const SILENCE_MS = 5000;
const POLL_MS = 2000;

/** A game's events, each delivered once and in order, from the stream, a poll or a move's reply. */
export class Feed {
  /** @type {EventSource | null} */
  #stream = null;
  #streamFailed = false;
  #timer = 0;
  #closed = false;
  #id;
  #listener;

  /**
   * @param {string} id
   * @param {GameEvent[]} events The log so far, which the feed extends.
   * @param {object} listener
   * @param {(events: GameEvent[]) => void} listener.onEvents
   * @param {() => void} listener.onContact
   * @param {() => void} listener.onLost The server no longer has the events that were delivered.
   * @param {AbortSignal} signal
   */
  constructor(id, events, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    this.events = events;
    const startAgain = () => {
      this.#hangUp();
      this.poll();
    };
    signal.addEventListener("abort", () => this.#close());
    addEventListener("online", startAgain, { signal });
    connection.addEventListener("hold", startAgain, { signal });
    if (signal.aborted || events.at(-1)?.type === "game_finished") this.#close();
    this.#listen();
  }

  get version() {
    return this.events.length;
  }

  /** @param {GameEvent[]} events */
  add(events) {
    if (this.#closed) return;
    const known = events.filter((event) => event.version <= this.version);
    const delivered = known.map((event) => this.events[event.version - 1]);
    if (JSON.stringify(known) !== JSON.stringify(delivered)) return this.#lose();
    const fresh = events.slice(known.length);
    if (!fresh.length) return;
    if (fresh[0].version > this.version + 1) return void this.poll();
    this.events.push(...fresh);
    if (fresh.at(-1)?.type === "game_finished") this.#close();
    this.#listener.onEvents(fresh);
  }

  /** Asks from the last event delivered, that one included, to see that the server still has it. */
  async poll() {
    if (this.#closed) return;
    clearTimeout(this.#timer);
    const page = await getEvents(this.#id, this.version - 1).catch((error) => {
      if (["stale_version", "game_not_found"].includes(codeOf(error))) this.#lose();
    });
    if (this.#closed) return;
    if (!page) return this.#fail();
    const last = page.events.at(-1);
    if (!last) return this.#lose();
    if (this.#stream && last.version > this.version) this.#fail();
    else reportTrouble(this, false);
    this.add(page.events);
    this.#listener.onContact();
    this.#listen();
  }

  #listen() {
    if (this.#closed) return;
    if (mayHold()) this.#stream ??= this.#open();
    this.#pollIn(this.#stream ? SILENCE_MS : POLL_MS);
  }

  #open() {
    const stream = new EventSource(`${gamePath(this.#id)}/stream?after=${this.version - 1}`);
    stream.onopen = () => {
      this.#streamFailed = false;
      reportTrouble(this, false);
    };
    stream.onerror = () => {
      // While the stream keeps being refused, the polls say whether the server can be reached.
      if (!this.#streamFailed) reportTrouble(this, true);
      this.#streamFailed = true;
      this.#hangUp();
      this.#pollIn(POLL_MS);
    };
    stream.onmessage = (message) => {
      this.#pollIn(SILENCE_MS);
      this.add([JSON.parse(message.data)]);
    };
    return stream;
  }

  /** @param {number} delay */
  #pollIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.poll(), delay);
  }

  #hangUp() {
    this.#stream?.close();
    this.#stream = null;
  }

  #fail() {
    this.#hangUp();
    reportTrouble(this, true);
    this.#pollIn(POLL_MS);
  }

  #lose() {
    if (this.#closed) return;
    this.#close();
    this.#listener.onLost();
  }

  #close() {
    this.#closed = true;
    this.#hangUp();
    clearTimeout(this.#timer);
    reportTrouble(this, false);
  }
}
