// The lists of the player's own games. The first page shows them all, and every other screen shows
// the games that wait for the player.

import { signal } from "@preact/signals";
import type { Game, Query } from "greed-client";
import { client } from "../app/client.js";
import { codeOf, messageOf } from "../app/errors.js";
import { retireKey } from "../game/account.js";
import { savedAccount, savedGames, saveGame } from "../game/storage.js";
import { NO_ITEMS, Pages } from "../ui/paged-list.js";

const PAGE = 5;
const UNKNOWN_ACCOUNT =
  "The server does not recognise your account. Your next game will create a new one.";

/** The options for a request that is repeated regularly, and so needs no retries. */
export const POLLED = { retrySeconds: 0, timeoutSeconds: 8 };

function accountGames(filter: Query<"listAccountGames">) {
  return new Pages<Game>(async (cursor) => {
    const token = savedAccount()?.key;
    if (!token) return NO_ITEMS;
    const query = { ...filter, limit: PAGE, cursor };
    const page = await client.listAccountGames(query, { token, ...POLLED });
    return { items: page.games, next: page.next_cursor };
  });
}

export const challenges = accountGames({ asked: true });
export const onTurn = accountGames({ on_turn: true });
export const otherGames = accountGames({ on_turn: false, live_first: true });

/** The games that the account does not list: those from release 1.0 or from a seat's link. */
export const deviceGames = new Pages<Game>(async (cursor = "0") => {
  const account = savedAccount()?.id;
  const saved = savedGames()
    .filter((game) => Object.keys(game.tokens).length && !(account && game.account === account))
    .sort((a, b) => Number(a.finished) - Number(b.finished));
  const end = Number(cursor) + PAGE;
  const found = saved.slice(Number(cursor), end).map(({ id, finished }) =>
    client.getGame(id, {}, POLLED).then(
      (game) => {
        // It ended while this device was away, so it must make room for the live games.
        if (game.status === "finished" && !finished) saveGame(id, { finished: true });
        return [game];
      },
      (error) => (codeOf(error) === "game_not_found" ? [] : Promise.reject(error)),
    ),
  );
  return { items: (await Promise.all(found)).flat(), next: end < saved.length ? `${end}` : null };
});

export const WAITING_LISTS = [challenges, onTurn];
export const ALL_LISTS = [...WAITING_LISTS, otherGames, deviceGames];

/** Why the lists could not be loaded the last time, or "". */
export const listsProblem = signal("");

export async function refreshLists(lists: Pages<Game>[]) {
  const key = savedAccount()?.key;
  try {
    await Promise.all(lists.map((list) => list.refresh()));
    if (key || listsProblem.value !== UNKNOWN_ACCOUNT) listsProblem.value = "";
  } catch (error) {
    const isUnknown = key && codeOf(error) === "token_invalid";
    if (isUnknown) retireKey(key);
    listsProblem.value = isUnknown ? UNKNOWN_ACCOUNT : messageOf(error);
  }
}
