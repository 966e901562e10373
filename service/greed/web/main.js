// The web table's entry point. It shows the screen that the URL's fragment names. Links keep their
// secrets in the fragment because browsers never send it to a server.
//
// api/       requests, the event stream and the server's clock
// game/      game state, seats, local storage and the dice check
// ui/        elements that several screens share
// home/      the first page
// table/     a live game
// league/    the standings of a league
// postgame/  the result, the review and the replay
// practice/  retrying mistakes, and the strategy card
//
// To learn from it as a client of the API, read api/client.js for safe retries, api/feed.js for
// merging the stream with the replies to moves, and table/match.js for sending a move.

import { codeOf, messageOf } from "./api/client.js";
import { connection, isReconnecting } from "./api/connection.js";
import { accountScreen } from "./home/account.js";
import { homeScreen } from "./home/screen.js";
import { leagueScreen } from "./league/screen.js";
import { openedLogScreen, replayScreen } from "./postgame/replay.js";
import { practiceScreen } from "./practice/screen.js";
import { strategyScreen } from "./practice/strategy-card.js";
import { tableScreen } from "./table/screen.js";
import { byId, el } from "./ui/dom.js";
import { clearNotice, notify } from "./ui/messages.js";

let navigation = new AbortController();

/** @param {URLSearchParams} link @param {AbortSignal} signal Aborted when the player leaves. */
function screenFor(link, signal) {
  const [game, replay] = [link.get("game"), link.get("replay")];
  if (game) return tableScreen(game, link, signal);
  if (replay) return replayScreen(replay, Number(link.get("at")), signal);
  if (link.has("log"))
    return openedLogScreen(link.get("log") ?? "", Number(link.get("at")), signal);
  if (link.has("practice")) return practiceScreen(link, signal);
  if (link.has("strategy")) return strategyScreen(link.get("strategy") ?? "");
  if (link.has("league")) return leagueScreen(link.get("league") ?? "", link, signal);
  if (link.has("account")) return accountScreen(link.get("account") ?? "");
  return homeScreen(link, signal);
}

/** @param {unknown} error */
function failure(error) {
  const missing = codeOf(error) === "game_not_found";
  return el(
    "section",
    { class: "card failure" },
    el("h1", {}, "Cannot open this page"),
    el(
      "p",
      {},
      missing
        ? "This server has no such game. Check that you copied the whole link."
        : messageOf(error),
    ),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button gold", href: "#new" }, "Start a new game"),
      el("button", { onclick: show }, "Try again"),
    ),
  );
}

/** @param {Event} [event] */
async function show(event) {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const main = document.querySelector("main");
  document.title = "Greed";
  clearNotice();
  if (event instanceof CustomEvent && event.detail) notify(event.detail);
  main?.replaceChildren(el("p", { class: "loading" }, "Loading…"));
  const link = new URLSearchParams(location.hash.slice(1));
  const screen = await screenFor(link, signal).catch(failure);
  if (signal.aborted) return;
  main?.replaceChildren(screen);
  screen.tabIndex = -1;
  screen.focus({ preventScroll: true });
  scrollTo(0, 0);
}

connection.addEventListener("status", () => {
  const [status, words] = [byId("connection"), isReconnecting() ? "Reconnecting…" : ""];
  if (status.textContent !== words) status.textContent = words;
});
history.scrollRestoration = "manual";
addEventListener("hashchange", show);
show();
