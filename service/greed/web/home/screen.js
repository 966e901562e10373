import { openLogButton } from "../after/log-file.js";
import { getRules } from "../api/routes.js";
import { FACES } from "../game/fairness.js";
import { dice } from "../parts/dice.js";
import { card, el } from "../parts/dom.js";
import { accountCard } from "./account.js";
import { lobbyCard } from "./lobby.js";
import { newGame } from "./new-game.js";
import { rivalsCard } from "./rivals.js";
import { yourGamesCard } from "./your-games.js";

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function homeScreen(link, signal) {
  const rules = await getRules();
  const [yourGames, { form, editor, reference }] = await Promise.all([
    yourGamesCard(rules, signal),
    newGame(rules, link),
  ]);
  const logo = dice(FACES, false);
  logo.ariaHidden = "true";
  return el(
    "div",
    { class: "home" },
    el(
      "div",
      { class: "hero" },
      el("h1", {}, logo, el("span", { class: "unseen" }, "Greed")),
      el("p", {}, "Six dice. One more roll. What could go wrong?"),
    ),
    el(
      "div",
      { class: "stack" },
      editor,
      yourGames,
      form,
      rivalsCard(rules, signal),
      lobbyCard(rules, signal),
      accountCard(),
      card(
        "Replay a game",
        el("p", { class: "small" }, "Step through a log from this server or any other."),
        openLogButton(),
      ),
    ),
    reference,
  );
}
