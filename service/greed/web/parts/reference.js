/** @import {Rules, ScoreSheet} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { presetOf } from "../game/score-sheet.js";
import { dice } from "./dice.js";
import { card, el } from "./dom.js";
import { duration, figure, label } from "./words.js";

const HOW_TO_PLAY = [
  "Roll six dice and set aside at least one that scores.",
  "Bank your points, or roll the rest for more. Score all six and you get six fresh dice.",
  "Roll nothing that scores and you greed out: the turn’s points are gone.",
  "When someone banks their way to the target, the others get one last turn to beat them. A tie goes to whoever got there first.",
];

/** @param {ScoreSheet} sheet */
export function howToPlayCard(sheet) {
  const [first, ...rest] = HOW_TO_PLAY;
  const steps = [first, ...whatScores(sheet), ...rest].map((step) => el("li", {}, step));
  return card("How to play", el("ol", { class: "how" }, ...steps));
}

/** A step for a game with scoring of its own. @param {ScoreSheet} sheet */
function whatScores({ scoring, combinations }) {
  if (!combinations.length) return [];
  const singles = scoring.filter(({ faces }) => faces.length === 1);
  const named = [...singles, ...combinations.filter(({ points }) => points)];
  const list = named.map(({ name, points }) => `${name} (${figure(points)})`).join(", ");
  return [`Three or more alike score, and so do these: ${list}.`];
}

/** @param {ScoreSheet} sheet */
export function scoringTable({ scoring, scoring_note, rules: { pips } }) {
  const rows = scoring.map(({ name, faces, points }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("span", { class: "set-name" }, name), " ", dice(faces, pips)),
      el("td", {}, figure(points)),
    ),
  );
  return [
    el("table", { class: "scoring" }, el("tbody", {}, ...rows)),
    el("p", { class: "small" }, scoring_note),
    !pips && el("p", { class: "small" }, "The round green E and the diamond blue E never match."),
  ];
}

/**
 * The game's scoring table, and whatever else it plays differently.
 * @param {Rules} rules
 * @param {ScoreSheet} sheet
 * @param {Scene["setup"]} [setup]
 */
export function scoringCard(rules, sheet, setup) {
  const unusual = setup ? houseRules(rules, setup) : [];
  return card(
    "Scoring",
    ...scoringTable(sheet),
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
  const preset = presetOf(rules, setup.rules);
  if (preset !== rules.presets[0]) changed.unshift(`${label(preset?.name ?? "house")} scoring`);
  return setup.turn_seconds ? [...changed, `Turn clock: ${duration(setup.turn_seconds)}`] : changed;
}
