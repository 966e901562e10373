// Shows the screen that the URL's fragment names. Links keep their secrets in the fragment, because
// browsers never send it to a server.

import { signal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shownGame } from "../account/news.js";
import { reloadScreen } from "../game/links.js";
import { homeScreen } from "../home/screen.js";
import { clearNotice, notify } from "../ui/messages.js";
import { codeOf, messageOf } from "./errors.js";
import { lazy } from "./lazy.js";
import { afterScreenOpens, storageReady } from "./start.js";

/** Load what a link's screen needs, and return it. `signal` is aborted when the player leaves. */
async function screenFor(link: URLSearchParams, signal: AbortSignal): Promise<VNode> {
  /** Wait for a screen's code and for the storage that it will read. Stop if the player has left. */
  async function load<Module>(loading: Promise<Module>) {
    const [module] = await Promise.all([lazy(loading), storageReady]);
    signal.throwIfAborted();
    return module;
  }

  const [game, replay] = [link.get("game"), link.get("replay")];
  if (game) {
    const { tableScreen } = await load(import("../table/screen.js"));
    return tableScreen(game, link, signal);
  }
  if (link.has("tv")) {
    const { televisionScreen } = await load(import("../sheet/television.js"));
    return televisionScreen(link.get("tv") ?? "", signal);
  }
  if (replay || link.has("log")) {
    const { studyScreen } = await load(import("../study/screen.js"));
    return studyScreen(link, signal);
  }
  if (link.has("practice")) {
    const { practiceScreen } = await load(import("../practice/screen.js"));
    return practiceScreen(link, signal);
  }
  if (link.has("strategy")) {
    const { strategyScreen } = await load(import("../practice/strategy-card.js"));
    return strategyScreen(link.get("strategy") ?? "", signal);
  }
  if (link.has("league")) {
    const { leagueScreen } = await load(import("../league/screen.js"));
    return leagueScreen(link.get("league") ?? "", link, signal);
  }
  if (link.has("account")) {
    const { accountScreen } = await load(import("../account/screen.js"));
    return accountScreen(link.get("account") ?? "");
  }
  await storageReady;
  signal.throwIfAborted();
  return homeScreen(link, signal);
}

function Failure({ error }: { error: unknown }) {
  return (
    <section class="card failure">
      <h1>Cannot open this page</h1>
      <p>
        {codeOf(error) === "game_not_found"
          ? "This server has no such game. Check that you copied the whole link."
          : messageOf(error)}
      </p>
      <div class="row">
        <a class="button gold" href="#new">
          Start a new game
        </a>
        <button type="button" onClick={() => reloadScreen()}>
          Try again
        </button>
      </div>
    </section>
  );
}

/** The screen that is shown, or null while it loads. */
const shown = signal<VNode | null>(null);
let visit = new AbortController();

async function navigate(event?: Event) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  clearNotice();
  if (event instanceof CustomEvent && event.detail) notify(event.detail);
  shown.value = null;
  const link = new URLSearchParams(location.hash.slice(1));
  shownGame.value = link.get("game");
  const screen = await screenFor(link, signal).catch((error) => <Failure error={error} />);
  if (signal.aborted) return;
  // The key makes Preact start afresh, even if the new screen is the same component as the last.
  shown.value = <Fragment key={signal}>{screen}</Fragment>;
  afterScreenOpens();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", navigate);
navigate();

export function Router() {
  const main = useRef<HTMLElement>(null);
  const screen = shown.value;
  // A screen reader then starts at the top of each new screen.
  useLayoutEffect(() => {
    if (!screen) return;
    if (!main.current?.contains(document.activeElement)) {
      main.current?.focus({ preventScroll: true });
    }
    scrollTo(0, 0);
  }, [screen]);
  return (
    <main ref={main} tabIndex={-1}>
      {screen ?? <p class="loading">Loading…</p>}
    </main>
  );
}
