/** @import {Rules, Standing} from "../api/types.js" */
import { Problem } from "../api/client.js";
import { listStandings } from "../api/routes.js";
import { isMe, NO_NAME } from "../game/account.js";
import { startGame } from "../game/seats.js";
import { preference, savedAccount } from "../game/storage.js";
import { nameIn, whoItIs, winRateRange } from "../league/standing.js";
import { card, el, oneAtATime } from "../ui/dom.js";
import { count, label } from "../ui/format.js";
import { notify } from "../ui/messages.js";
import { refreshWhileVisible } from "./lobby.js";
import { PagedList } from "./paged-list.js";

const NOT_A_RANKING =
  "This list is not a ranking. Where two win rates overlap, the games do not show who wins more.";
// What the form calls a player who types no name.
const PLACEHOLDER = /^Player \d$/;

/**
 * @typedef {object} Family A kind of scoring, which has its own standings.
 * @property {string} scoring Its name in the API.
 * @property {string} [title] Standard Greed has none.
 * @property {string} [preset] The rules for a challenge. Custom scoring has none.
 */

/** @param {Standing} rival @param {Family} family */
async function challenge({ account, ref, level, name }, { preset }) {
  const own = preference("name") || savedAccount()?.name || NO_NAME;
  /** @param {string | null} [name] The rival will play under it. */
  const start = (name) =>
    startGame({
      players: [
        { kind: "human", name: own },
        level ? { kind: "ai", level } : { kind: "open", account, ref, name },
      ],
      rules: { preset },
    });
  if (!name || PLACEHOLDER.test(name)) return start();
  await start(name).catch((error) => {
    const isNamesake = error instanceof Problem && error.errors["players.1.name"];
    if (!isNamesake) throw error;
    return start(`${[...name].slice(0, 36).join("")} (2)`);
  });
}

/** @param {Standing} standing @param {Family} family */
function row(standing, family) {
  const { account, ref, level, games, wins } = standing;
  const name = nameIn(standing);
  const here = isMe(standing);
  const whose = here ? "on your account" : "with you";
  const won = `Won ${wins} of ${count(games, "game")} ${whose}`;
  const record = el(
    "span",
    { class: "small" },
    `${won} · likely win rate ${winRateRange(standing)}`,
  );
  const onclick = oneAtATime(() => challenge(standing, family).catch(notify));
  const action = `Challenge ${name}${family.title ? ` to ${family.title}` : ""}`;
  const button = el("button", { "aria-label": action, onclick }, "Challenge");
  const content = [
    el("span", {}, el("bdi", {}, name), " ", record, whoItIs(standing)),
    !here && family.preset && button,
  ];
  return { key: JSON.stringify([account, ref, level, name]), content };
}

/** @param {Family} family */
function familyList(family) {
  /** @param {string} [cursor] */
  async function getPage(cursor) {
    const key = savedAccount()?.key;
    if (!key) return { rows: [], next: null };
    const { standings, next_cursor } = await listStandings(key, family.scoring, cursor);
    return { rows: standings.map((standing) => row(standing, family)), next: next_cursor };
  }
  const list = new PagedList(family.title ?? "Players", getPage, notify);
  if (family.title) list.element.prepend(el("h3", {}, family.title));
  return list;
}

/**
 * List everyone that the account has finished a game with, for each kind of scoring.
 * @param {Rules} rules
 * @param {AbortSignal} signal
 */
export function standingsCard({ presets: [usual, farkle] }, signal) {
  const lists = [
    { scoring: usual.name, preset: usual.name },
    { scoring: farkle.name, preset: farkle.name, title: label(farkle.name) },
    { scoring: "other", title: "Other scoring" },
  ].map(familyList);
  const note = el("p", { class: "small" }, NOT_A_RANKING);
  const element = card("Your record", note, ...lists.map((list) => list.element));
  element.hidden = true;

  async function refresh() {
    // Errors are ignored here, because the "Your games" card already reports them.
    await Promise.allSettled(lists.map((list) => list.refresh()));
    element.hidden = lists.every((list) => !list.rows.length);
  }

  refresh();
  refreshWhileVisible(refresh, signal);
  return element;
}
