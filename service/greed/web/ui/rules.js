// The cards that explain the rules and the scoring.

/** @import {Rules, ScoreSheet} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { presetOf } from "../game/score-sheet.js";
import { dice } from "./dice.js";
import { card, el } from "./dom.js";
import { duration, formatPoints, label } from "./format.js";

const HOW_TO_PLAY = [
  "Roll six dice and set aside at least one that scores.",
  "Bank your points, or roll the rest for more. Score all six and you get six fresh dice.",
  "Roll nothing that scores and you greed out: the turn’s points are gone.",
  "When someone’s banked score reaches the target, the others get one last turn to beat them. A tie goes to whoever got there first.",
];

/** @param {ScoreSheet} sheet */
export function howToPlayCard(sheet) {
  const [first, ...rest] = HOW_TO_PLAY;
  const steps = [first, ...whatScores(sheet), ...rest].map((step) => el("li", {}, step));
  return card("How to play", el("ol", { class: "how" }, ...steps));
}

/**
 * Return an extra step that lists what scores, unless the game is standard Greed.
 * @param {ScoreSheet} sheet
 */
function whatScores({ scoring, combinations }) {
  if (!combinations.length) return [];
  const singles = scoring.filter(({ faces }) => faces.length === 1);
  const named = [...singles, ...combinations.filter(({ points }) => points)];
  const list = named.map(({ name, points }) => `${name} (${formatPoints(points)})`).join(", ");
  return [`Three or more matching dice score, and so do these: ${list}.`];
}

/** @param {ScoreSheet} sheet */
export function scoringTable({ scoring, scoring_note, rules: { pips } }) {
  const rows = scoring.map(({ name, faces, points }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, el("span", { class: "set-name" }, name), " ", dice(faces, pips)),
      el("td", {}, formatPoints(points)),
    ),
  );
  return [
    el("table", { class: "scoring" }, el("tbody", {}, ...rows)),
    el("p", { class: "small" }, scoring_note),
    !pips && el("p", { class: "small" }, "The round green E and the diamond blue E never match."),
  ];
}

/**
 * Show the game's scoring table and its house rules.
 * @param {Rules} rules
 * @param {ScoreSheet} sheet
 * @param {GameState["setup"]} [setup]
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
 * Summarise a game's target, house rules and clock in one line, for someone about to join.
 * @param {Rules} rules
 * @param {Pick<GameState["setup"], "rules" | "turn_seconds">} setup
 */
export function rulesSummary(rules, setup) {
  const others = { ...rules, house_rules: rules.house_rules.filter((it) => it.name !== "target") };
  const parts = [`To ${formatPoints(setup.rules.target)}`, ...houseRules(others, setup)];
  return [...parts, ...(setup.turn_seconds ? [] : ["No clock"])].join(" · ");
}

/**
 * List the rules that differ from the defaults, and the clock.
 * @param {Rules} rules
 * @param {Pick<GameState["setup"], "rules" | "turn_seconds">} setup
 */
function houseRules(rules, setup) {
  const changed = rules.house_rules.flatMap((rule) => {
    const value = setup.rules[rule.name] ?? rule.default;
    const shown = typeof value === "number" ? formatPoints(value) : value ? "on" : "off";
    return value === rule.default ? [] : [`${label(rule.name)}: ${shown}`];
  });
  const preset = presetOf(rules, setup.rules);
  if (preset !== rules.presets[0]) changed.unshift(`${label(preset?.name ?? "house")} scoring`);
  return setup.turn_seconds ? [...changed, `Turn clock: ${duration(setup.turn_seconds)}`] : changed;
}
