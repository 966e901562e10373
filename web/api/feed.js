/** @import {GameEvent} from "./types.js" */
import { codeOf } from "./client.js";
import { connection, mayKeepOpen, reportFailing } from "./connection.js";
import { gamePath, getEvents } from "./routes.js";

// EventSource hides the stream's heartbeats, so after this long a silence the feed polls instead.
const SILENCE_MS = 5000;
const POLL_MS = 2000;

/**
 * Delivers a game's events once each and in order, whether they arrive on the stream, from a poll
 * or in the reply to a move.
 */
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
   * @param {() => void} listener.onLost Called if the server has lost delivered events.
   * @param {AbortSignal} signal
   */
  constructor(id, events, listener, signal) {
    this.#id = id;
    this.#listener = listener;
    this.events = events;
    const startAgain = () => {
      this.#closeStream();
      this.poll();
    };
    signal.addEventListener("abort", () => this.#close());
    addEventListener("online", startAgain, { signal });
    connection.addEventListener("keepopen", startAgain, { signal });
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

  /** Fetch new events. Ask for the last known one too, to check that the server still has it. */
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
    else reportFailing(this, false);
    this.add(page.events);
    this.#listener.onContact();
    this.#listen();
  }

  #listen() {
    if (this.#closed) return;
    if (mayKeepOpen()) this.#stream ??= this.#open();
    this.#pollIn(this.#stream ? SILENCE_MS : POLL_MS);
  }

  #open() {
    const stream = new EventSource(`${gamePath(this.#id)}/stream?after=${this.version - 1}`);
    stream.onopen = () => {
      this.#streamFailed = false;
      reportFailing(this, false);
    };
    stream.onerror = () => {
      // While the stream keeps being refused, the polls say whether the server can be reached.
      if (!this.#streamFailed) reportFailing(this, true);
      this.#streamFailed = true;
      this.#closeStream();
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

  #closeStream() {
    this.#stream?.close();
    this.#stream = null;
  }

  #fail() {
    this.#closeStream();
    reportFailing(this, true);
    this.#pollIn(POLL_MS);
  }

  #lose() {
    if (this.#closed) return;
    this.#close();
    this.#listener.onLost();
  }

  #close() {
    this.#closed = true;
    this.#closeStream();
    clearTimeout(this.#timer);
    reportFailing(this, false);
  }
}
