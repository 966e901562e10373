// Follows the account's notices on every screen, and keeps the lists of its games up to date.

import { computed, effect, signal } from "@preact/signals";
import type { Game, Notice } from "greed-client";
import { ApiError } from "greed-client";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { isMyTurn, seatsHeld } from "../game/seats.js";
import { read, savedAccount, write } from "../game/storage.js";
import { notifyIfHidden } from "./notifications.js";
import {
  ALL_LISTS,
  challenges,
  deviceGames,
  onTurn,
  refreshLists,
  WAITING_LISTS,
} from "./own-games.js";

const CURSOR = "greed.last-notice";
const RESTART_MS = 10_000;

/** Whether the first page is shown, where every game on turn is news. */
export const isHome = signal(false);
/** The id of the game whose table is shown. */
export const shownGame = signal<string | null>(null);
/** The games in which the player's turn has come since this page last showed them. */
const calledTo = signal<string[]>([]);
shownGame.subscribe((id) => {
  calledTo.value = calledTo.peek().filter((other) => other !== id);
});
const dismissed = signal<string[]>([]);

/** Identifies a turn, so that dismissed news comes back at the game's next one. */
const turnKey = ({ id, turn }: Game) => `${id} ${turn?.number}`;

/** A game against the AIs, or on one device, can wait for ever without anybody minding. */
function keepsOthersWaiting({ id, players, turn_seconds }: Game) {
  const mine = seatsHeld(id, players);
  const people = players.filter(({ kind, resigned }) => kind === "human" && !resigned);
  return Boolean(turn_seconds) || people.some(({ seat }) => !mine.includes(seat));
}

/**
 * The games that wait for the player, other than the one that is shown and its rematch. Those in
 * which a person waits come first.
 */
export const news = computed(() => {
  const turns = [
    ...onTurn.items,
    ...(isHome.value ? deviceGames.items.filter(isMyTurn) : []),
  ].filter((game) => isHome.value || keepsOthersWaiting(game) || calledTo.value.includes(game.id));
  const people = turns.filter(keepsOthersWaiting);
  return [...new Set([...people, ...challenges.items, ...turns])].filter(
    (game) =>
      game.id !== shownGame.value &&
      !(game.status === "waiting" && game.rematch_of === shownGame.value) &&
      !dismissed.value.includes(turnKey(game)),
  );
});

export function dismissNews() {
  dismissed.value = [...dismissed.value, ...news.value.map(turnKey)];
}

let refreshing = false;
let isStale = false;

/** Refresh the lists that are in use. However many notices come at once, this runs at most twice. */
export async function refreshNews() {
  isStale = true;
  if (refreshing) return;
  refreshing = true;
  while (isStale) {
    isStale = false;
    await refreshLists(isHome.value ? ALL_LISTS : WAITING_LISTS);
  }
  refreshing = false;
}

function onNotice(notice: Notice, token: string) {
  const pageOpenedAt = client.serverNow() - performance.now();
  // The client's estimate of the server's clock may be a second late.
  const isNew = Date.parse(notice.at) > pageOpenedAt - 1000;
  if (!isNew) return;
  notifyIfHidden(notice, token);
  if (notice.game_id === shownGame.value) return;
  if (notice.type === "your_turn") calledTo.value = [...calledTo.value, notice.game_id];
  refreshNews();
}

/** Follow one account's notices until `signal` is aborted or the server refuses its key. */
async function follow(token: string, account: string, signal: AbortSignal) {
  const saved = read<{ account: string; after: number }>(CURSOR);
  let after = saved?.account === account ? saved.after : undefined;
  while (!signal.aborted) {
    try {
      for await (const notice of client.notices({ token, after, signal })) {
        after = notice.number;
        write(CURSOR, { account, after });
        onNotice(notice, token);
      }
    } catch (error) {
      if (signal.aborted) return;
      refreshNews();
      if (codeOf(error) === "token_invalid") return;
      if (error instanceof ApiError && error.next_after !== undefined) after = error.next_after;
      else await new Promise((resolve) => setTimeout(resolve, RESTART_MS));
    }
  }
}

export function followNews() {
  const key = computed(() => savedAccount()?.key);
  effect(() => {
    const token = key.value;
    const following = new AbortController();
    // Outside the effect, so that what it reads does not start it again.
    queueMicrotask(() => token && follow(token, savedAccount()?.id ?? "", following.signal));
    return () => {
      following.abort();
      queueMicrotask(refreshNews);
    };
  });
}
