// The strategy card for a set of house rules. styles/practice.css prints it on one page.

/** @import {StrategyCard} from "../api/types.js" */
import { getRules, getStrategy } from "../api/routes.js";
import { decode } from "../game/links.js";
import { el } from "../ui/dom.js";
import { formatPoints } from "../ui/format.js";
import { describeRules } from "../ui/rules.js";

/** @param {[label: string, cells: string[]][]} rows */
function byDiceLeft(rows) {
  const head = ["Dice left", ..."123456"].map((name) => el("th", { scope: "col" }, name));
  const body = rows.map(([label, cells]) =>
    el("tr", {}, el("th", { scope: "row" }, label), ...cells.map((cell) => el("td", {}, cell))),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...body));
}

/** @param {StrategyCard["sections"][number]} section @param {number} index */
function section({ title, text, rows = [] }, index) {
  return el(
    "section",
    {},
    el("h2", {}, `${index + 1}. ${title}`),
    el("p", {}, text),
    rows.length > 0 && byDiceLeft(rows.map(({ label, values }) => [label, values.map(String)])),
  );
}

/** @param {StrategyCard} card */
function accuracy({ loss, exact }) {
  const measured =
    loss &&
    `Against perfect play, this card gives up ${(100 * loss.chance).toFixed(1)} percentage points of win chance a game (±${(100 * loss.margin).toFixed(2)}, over ${formatPoints(loss.games)} games). `;
  const estimated = "These rules have not been solved exactly, so the numbers come from estimates.";
  return el("p", { class: "small" }, measured, !exact && estimated);
}

/** @param {string} encodedRules From `strategyLink`. Without any, the card is for standard Greed. */
export async function strategyScreen(encodedRules) {
  const rules = encodedRules ? decode(encodedRules) : {};
  if (!(rules instanceof Object)) throw new Error("This link is damaged. Ask for it again.");
  const [ruleBook, card] = await Promise.all([getRules(), getStrategy(rules)]);
  const summary = describeRules(ruleBook, { rules: card.rules, turn_seconds: null });
  const chances = card.greed_out_chances.map((chance) => `${Math.round(chance * 100)}%`);
  document.title = "Strategy card · Greed";
  return el(
    "article",
    { class: "card strategy" },
    el(
      "div",
      { class: "subhead" },
      el("h1", {}, "Strategy card"),
      el("button", { class: "gold", onclick: () => print() }, "Print"),
    ),
    el("p", { class: "house-rules" }, summary),
    el("p", {}, card.how_to_read),
    byDiceLeft([["Chance of greeding out", chances]]),
    ...card.sections.map(section),
    accuracy(card),
  );
}
