import { openLogButton } from "../after/log-file.js";
import { getRules } from "../api/routes.js";
import { FACES } from "../game/fairness.js";
import { dice } from "../parts/dice.js";
import { card, el } from "../parts/dom.js";
import { howToPlayCard, scoringCard } from "../parts/reference.js";
import { accountCard } from "./account.js";
import { lobbyCard } from "./lobby.js";
import { rivalsCard } from "./rivals.js";
import { setupForm } from "./setup.js";
import { yourGamesCard } from "./your-games.js";

/** @param {AbortSignal} signal */
export async function homeScreen(signal) {
  const rules = await getRules();
  const yourGames = await yourGamesCard(rules, signal);
  const logo = dice(FACES);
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
      yourGames,
      setupForm(rules),
      rivalsCard(signal),
      lobbyCard(rules, signal),
      accountCard(),
      card(
        "Replay a game",
        el("p", { class: "small" }, "Step through a log from this server or any other."),
        openLogButton(),
      ),
    ),
    el("div", { class: "stack" }, howToPlayCard(), scoringCard(rules)),
  );
}
