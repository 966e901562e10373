// A game to study: its log, and its state after each event. The server computes the states, and
// they are fetched a page at a time, so a very long game opens as quickly as a short one.

import type { Game } from "greed-client";
import { client } from "../app/client.js";
import { loadGame } from "../game/load.js";
import type { Moment } from "../game/moment.js";
import { LOST_MOVES } from "../game/seen-events.js";
import { openedLog } from "./log-file.js";

// Pages start at multiples of this, so that stepping backwards does not fetch one for each step.
const PAGE_STEP = 250;

type FetchStates = (after: number) => Promise<{ states?: Game[] }>;

export class Replay {
  readonly #games: Game[] = [];
  #loading: Promise<void> | undefined;

  constructor(
    readonly end: Moment,
    /** The key of the file that the log is from, or null if it is from the server. */
    readonly fileKey: string | null,
    private readonly fetchStates: FetchStates,
  ) {}

  /** Return the nearest version that the game has. */
  clamp(version: number) {
    return Math.min(Math.max(Math.trunc(version) || 1, 1), this.end.log.length);
  }

  /** Return the moment after an event, or undefined until `load` has fetched it. */
  at(version: number): Moment | undefined {
    const game = this.#games[version - 1];
    return game && { game, log: this.end.log };
  }

  /** Only one page is fetched at a time, so dragging across a long game skips most of them. */
  async load(version: number, signal: AbortSignal): Promise<Moment> {
    while (true) {
      const moment = this.at(version);
      if (moment) return moment;
      signal.throwIfAborted();
      this.#loading ??= this.#fetchPage(version).finally(() => {
        this.#loading = undefined;
      });
      await this.#loading;
    }
  }

  async #fetchPage(version: number) {
    let after = version - 1 - ((version - 1) % PAGE_STEP);
    while (this.#games[after]) after++;
    const { states = [] } = await this.fetchStates(after);
    if (!states.length) throw new Error(LOST_MOVES);
    for (const game of states) this.#games[game.version - 1] = game;
  }
}

export async function servedReplay(id: string, signal: AbortSignal) {
  const fetchStates = (after: number) => client.listEvents(id, { after, states: true }, { signal });
  return new Replay(await loadGame(id, signal), null, fetchStates);
}

export async function fileReplay(key: string, signal: AbortSignal) {
  const { log, game } = openedLog(key);
  const end = { game: game ?? (await client.replayLog(log, {}, { signal })).game, log: log.events };
  return new Replay(end, key, (after) =>
    client.replayLog(log, { after, states: true }, { signal }),
  );
}
