/** @import {Standing} from "../api/types.js" */
import { listStandings } from "../api/routes.js";
import { isMe } from "../game/account.js";
import { preference, savedAccount } from "../game/saved.js";
import { startGame } from "../game/start.js";
import { card, el, oneAtATime } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { count, label } from "../parts/words.js";
import { keepFresh } from "./lobby.js";
import { PagedList } from "./paged-list.js";

/** @param {Standing} rival */
function challenge({ account, ref, level }) {
  const name = preference("name") || savedAccount()?.name;
  return startGame({
    players: [
      { kind: "human", name },
      level ? { kind: "ai", level } : { kind: "open", account, ref },
    ],
  }).catch(notify);
}

/** @param {Standing} standing */
function row(standing) {
  const { account, ref, level, games, wins } = standing;
  const name = level ? `${label(level)} AI` : (standing.name ?? "");
  const here = isMe(standing);
  const whose = here ? "on your account" : "with you";
  const record = el("span", { class: "small" }, `Won ${wins} of ${count(games, "game")} ${whose}`);
  const onclick = oneAtATime(() => challenge(standing));
  const button = el("button", { "aria-label": `Challenge ${name}`, onclick }, "Challenge");
  const content = [el("span", {}, el("bdi", {}, name), " ", record), !here && button];
  return { key: JSON.stringify([account, ref, name]), content };
}

/** Everyone that the account has finished a game with. @param {AbortSignal} signal */
export function rivalsCard(signal) {
  /** @param {string} [cursor] */
  async function getPage(cursor) {
    const key = savedAccount()?.key;
    if (!key) return { rows: [], next: null };
    const { standings, next_cursor } = await listStandings(key, cursor);
    return { rows: standings.map(row), next: next_cursor };
  }
  const list = new PagedList("Players", getPage, notify);
  const element = card("Your record", list.element);
  element.hidden = true;

  async function refresh() {
    await list.refresh().catch(() => {}); // Your games says what is wrong.
    element.hidden = !list.rows.length;
  }

  refresh();
  keepFresh(refresh, signal);
  return element;
}
