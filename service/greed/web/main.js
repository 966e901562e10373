// Shows the screen that the URL's fragment names. A fragment never reaches a server or its logs.

import { openedLogScreen, replayScreen } from "./after/replay.js";
import { codeOf, explain } from "./api/client.js";
import { connection, inTrouble } from "./api/connection.js";
import { accountScreen } from "./home/account.js";
import { homeScreen } from "./home/screen.js";
import { byId, el } from "./parts/dom.js";
import { clearNotice, notify } from "./parts/notices.js";
import { tableScreen } from "./table/screen.js";

let visit = new AbortController();

/** @param {URLSearchParams} link @param {AbortSignal} signal Aborted when the player leaves. */
function screenFor(link, signal) {
  const [game, replay] = [link.get("game"), link.get("replay")];
  if (game) return tableScreen(game, link, signal);
  if (replay) return replayScreen(replay, Number(link.get("at")), signal);
  if (link.has("log")) return openedLogScreen(Number(link.get("at")), signal);
  if (link.has("account")) return accountScreen(link.get("account") ?? "");
  return homeScreen(link, signal);
}

/** @param {unknown} error */
function failure(error) {
  const missing = codeOf(error) === "game_not_found";
  return el(
    "section",
    { class: "card failure" },
    el("h1", {}, "No table here"),
    el(
      "p",
      {},
      missing ? "This server has no such game. Check that the link is whole." : explain(error),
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
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const main = document.querySelector("main");
  document.title = "Greed";
  clearNotice();
  if (event instanceof CustomEvent && event.detail) notify(event.detail);
  main?.replaceChildren(el("p", { class: "loading" }, "Setting the table…"));
  const link = new URLSearchParams(location.hash.slice(1));
  const screen = await screenFor(link, signal).catch(failure);
  if (signal.aborted) return;
  main?.replaceChildren(screen);
  screen.tabIndex = -1;
  screen.focus({ preventScroll: true });
  scrollTo(0, 0);
}

connection.addEventListener("trouble", () => {
  const [status, words] = [byId("connection"), inTrouble() ? "Reconnecting…" : ""];
  if (status.textContent !== words) status.textContent = words;
});
history.scrollRestoration = "manual";
addEventListener("hashchange", show);
show();
