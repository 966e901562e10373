/** @import {Rules} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { dice } from "./dice.js";
import { card, el } from "./dom.js";
import { duration, figure, label } from "./words.js";

const HOW_TO_PLAY = [
  "Roll six dice and set aside at least one that scores.",
  "Bank your points, or roll the rest for more. Score all six and you get six fresh dice.",
  "Roll nothing that scores and you greed out: the turn’s points are gone.",
  "When someone banks their way to the target, the others get one last turn to beat them. A tie goes to whoever got there first.",
];

export function howToPlayCard() {
  const steps = HOW_TO_PLAY.map((step) => el("li", {}, step));
  return card("How to play", el("ol", { class: "how" }, ...steps));
}

/**
 * The server's scoring table, and whatever this game plays differently.
 * @param {Rules} rules
 * @param {Scene["setup"]} [setup]
 */
export function scoringCard(rules, setup) {
  const rows = rules.scoring.map(({ name, faces, points }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("span", { class: "set-name" }, name), " ", dice(faces)),
      el("td", {}, figure(points)),
    ),
  );
  const unusual = setup ? houseRules(rules, setup) : [];
  return card(
    "Scoring",
    el("table", { class: "scoring" }, el("tbody", {}, ...rows)),
    el("p", { class: "small" }, rules.scoring_note),
    el("p", { class: "small" }, "The round green E and the diamond blue E never match."),
    unusual.length > 0 && el("p", { class: "small house-rules" }, unusual.join(" · ")),
  );
}

/**
 * What a player agrees to by sitting down.
 * @param {Rules} rules
 * @param {Pick<Scene["setup"], "rules" | "turn_seconds">} setup
 */
export function terms(rules, setup) {
  const others = { ...rules, house_rules: rules.house_rules.filter((it) => it.name !== "target") };
  const parts = [`To ${figure(setup.rules.target)}`, ...houseRules(others, setup)];
  return [...parts, ...(setup.turn_seconds ? [] : ["No clock"])].join(" · ");
}

/**
 * The rules that a game changes, and its clock.
 * @param {Rules} rules
 * @param {Pick<Scene["setup"], "rules" | "turn_seconds">} setup
 */
function houseRules(rules, setup) {
  const changed = rules.house_rules.flatMap((rule) => {
    const value = setup.rules[rule.name] ?? rule.default;
    const shown = typeof value === "number" ? figure(value) : value ? "on" : "off";
    return value === rule.default ? [] : [`${label(rule.name)}: ${shown}`];
  });
  return setup.turn_seconds ? [...changed, `Turn clock: ${duration(setup.turn_seconds)}`] : changed;
}
