/** @import {Game, Rules} from "../api/types.js" */
/** @import {Row} from "./paged-list.js" */
import { codeOf, messageOf } from "../api/client.js";
import { followNotices } from "../api/notices.js";
import { getGame, listOwnGames } from "../api/routes.js";
import { retireKey } from "../game/account.js";
import { seatsHeld } from "../game/seats.js";
import { savedAccount, savedGames, saveGame } from "../game/storage.js";
import { card, el, fill } from "../ui/dom.js";
import { count, nameOf, whyNobodyWon } from "../ui/format.js";
import { rulesSummary } from "../ui/rules.js";
import { gameRow, refreshWhileVisible } from "./lobby.js";
import { PagedList } from "./paged-list.js";

const PAGE = 5;

/** @param {Game} game @returns {Row} */
function ownRow(game) {
  const { id, players, turn, winner } = game;
  const when = new Date(game.created_at).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (game.status === "waiting") return gameRow(game, ["Waiting for players"], "Open");
  if (turn) {
    const urgent = seatsHeld(id, players).includes(turn.seat);
    const detail = [nameOf(players[turn.seat]), `’s turn · ${when}`];
    return { ...gameRow(game, detail, urgent ? "Your turn" : "Resume"), urgent };
  }
  const end = winner === null ? [whyNobodyWon(game)] : [nameOf(players[winner]), " won."];
  return gameRow(game, [...end, ` ${when}`], game.reason === "cancelled" ? "View" : "Review");
}

/** List the games that the account does not: those from release 1.0 or from a seat's link. */
async function savedPage(cursor = "0") {
  const account = savedAccount()?.id;
  const saved = savedGames()
    .filter((game) => Object.keys(game.tokens).length && !(account && game.account === account))
    .sort((a, b) => Number(a.finished) - Number(b.finished));
  const end = Number(cursor) + PAGE;
  const found = saved.slice(Number(cursor), end).map(({ id, finished }) =>
    getGame(id, { attempts: 1 }).then(
      (game) => {
        // It ended while this device was away, so it must make room for the live games.
        if (game.status === "finished" && !finished) saveGame(id, { finished: true });
        return [ownRow(game)];
      },
      (error) => (codeOf(error) === "game_not_found" ? [] : Promise.reject(error)),
    ),
  );
  return { rows: (await Promise.all(found)).flat(), next: end < saved.length ? String(end) : null };
}

/** @param {Rules} rules @param {AbortSignal} signal */
export async function yourGamesCard(rules, signal) {
  const key = savedAccount()?.key;
  const note = el("p", { class: "small" });

  /** @param {unknown} error */
  function fail(error) {
    const unknown = key && codeOf(error) === "token_invalid";
    if (unknown) retireKey(key);
    const gone =
      "The server does not recognise your account. Your next game will create a new one.";
    fill(note, unknown ? gone : messageOf(error));
    element.hidden = false;
  }

  /** @param {string} name @param {Record<string, boolean>} filter */
  function list(name, filter, row = ownRow) {
    /** @param {string} [cursor] */
    async function getPage(cursor) {
      if (!key || savedAccount()?.key !== key) return { rows: [], next: null };
      const { games, next_cursor } = await listOwnGames(key, { ...filter, limit: PAGE, cursor });
      return { rows: games.map(row), next: next_cursor };
    }
    return new PagedList(name, getPage, fail);
  }

  const asked = list("Challenges", { asked: true }, (game) =>
    gameRow(game, [rulesSummary(rules, game)], game.rematch_of ? "Rematch?" : "Challenge!"),
  );
  const lists = [
    asked,
    list("Your turn", { on_turn: true }),
    list("Other games", { on_turn: false, live_first: true }),
    new PagedList("Seats saved on this device", savedPage, fail),
  ];
  const element = card("Your games", ...lists.map((it) => it.element), note);

  function show() {
    if (signal.aborted) return;
    fill(note);
    element.hidden = lists.every((it) => it.element.hidden);
    const onTurn = lists.some((it) => it.rows.some((row) => row.urgent));
    const challenges = asked.rows.length;
    const news = onTurn ? "Your turn" : challenges > 0 && count(challenges, "challenge");
    document.title = news ? `${news} · Greed` : "Greed";
  }

  const refresh = () => Promise.all(lists.map((it) => it.refresh())).then(show, fail);
  await refresh();
  refreshWhileVisible(refresh, signal);
  if (key) followNotices(key, refresh, signal);
  return element;
}
