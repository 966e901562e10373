/** @import {Game, Rules} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
import { messageOf } from "../api/client.js";
import { listGames } from "../api/routes.js";
import { isMe } from "../game/account.js";
import { fragment } from "../game/links.js";
import { seatsHeld } from "../game/seats.js";
import { card, el, fill } from "../ui/dom.js";
import { playerNames } from "../ui/format.js";
import { rulesSummary } from "../ui/rules.js";
import { PagedList } from "./paged-list.js";

const REFRESH_MS = 10_000;

/** @param {Game} game @param {Child[]} detail @param {string} action */
export function gameRow({ id, players }, detail, action) {
  const about = [
    el("bdi", {}, playerNames(players)),
    " ",
    el("span", { class: "small" }, ...detail),
  ];
  const content = [el("span", {}, ...about), " ", el("strong", {}, action)];
  return { key: id, href: fragment({ game: id }), content };
}

/**
 * Call `refresh` regularly while the page is visible, and whenever it becomes visible again.
 * @param {() => void} refresh
 * @param {AbortSignal} signal
 */
export function refreshWhileVisible(refresh, signal, everyMs = REFRESH_MS) {
  const ifSeen = () => document.hidden || refresh();
  const timer = setInterval(() => (signal.aborted ? clearInterval(timer) : ifSeen()), everyMs);
  document.addEventListener("visibilitychange", ifSeen, { signal });
}

/** Return whether "Your games" already lists a game. @param {Game} game */
const isOwn = ({ id, host, players }) =>
  isMe({ account: host }) || seatsHeld(id, players).length > 0;

/** @param {Rules} rules @param {AbortSignal} signal */
export function lobbyCard(rules, signal) {
  const note = el("p", { class: "small" }, "Looking for games…");
  /** @param {unknown} error */
  const fail = (error) => fill(note, messageOf(error));

  /** @param {Game["status"]} status @param {string} action */
  function list(status, action) {
    /** @param {string} [cursor] */
    async function getPage(cursor) {
      const { games, next_cursor } = await listGames(status, cursor);
      const rows = games
        .filter((game) => !isOwn(game))
        .map((game) => gameRow(game, [rulesSummary(rules, game)], action));
      return { rows, next: next_cursor };
    }
    return new PagedList(`Games to ${action.toLowerCase()}`, getPage, fail);
  }
  const lists = [list("waiting", "Join"), list("playing", "Watch")];

  function refresh() {
    const none =
      "Nobody else has a public game right now. If you start one, others will see it here.";
    const done = () => fill(note, lists.every((it) => it.element.hidden) && none);
    Promise.all(lists.map((it) => it.refresh())).then(done, fail);
  }

  refresh();
  refreshWhileVisible(refresh, signal);
  return card("Public lobby", ...lists.map((it) => it.element), note);
}
