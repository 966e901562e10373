// The cards that explain the rules and the scoring.

/** @import {Rules, ScoreSheet} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { strategyLink } from "../game/links.js";
import { presetOf } from "../game/score-sheet.js";
import { dice } from "./dice.js";
import { card, el } from "./dom.js";
import { duration, formatPoints, label } from "./format.js";

/** @typedef {Pick<GameState["setup"], "rules" | "turn_seconds" | "real_dice">} Setup */

/** @type {Record<string, string>} */
const RULE_NAMES = {
  roll_hot_dice: "Must roll hot dice",
  first_to_target: "No final round",
  carry_over: "Carry-over",
};

/** Return what players call a house rule. @param {string} name Its name in the API. */
export const ruleName = (name) => RULE_NAMES[name] ?? label(name);

/** @param {ScoreSheet} sheet */
export function howToPlayCard(sheet) {
  const { rules } = sheet;
  const steps = [
    "Roll six dice and set aside at least one that scores.",
    ...whatScores(sheet),
    rules.roll_hot_dice
      ? "Bank your points, or roll the rest for more. Score all six and you must roll six fresh dice before you can bank."
      : "Bank your points, or roll the rest for more. Score all six and you get six fresh dice.",
    rules.opening_score > rules.minimum_bank &&
      `While your total is 0, you need ${formatPoints(rules.opening_score)} in a turn to bank.`,
    rules.minimum_bank > 0 && `You cannot bank less than ${formatPoints(rules.minimum_bank)}.`,
    "Roll nothing that scores and you greed out: the turn’s points are gone.",
    rules.greed_out_penalty &&
      `Your third greed out in a row also costs ${formatPoints(rules.greed_out_penalty)} of your total.`,
    rules.carry_over &&
      "After someone banks, the next player may carry over: start with that turn’s points at risk, and roll only the dice that were left. The player who banked keeps the points too.",
    rules.first_to_target
      ? "The first player whose banked score reaches the target wins at once."
      : "When someone’s banked score reaches the target, the others get one last turn to beat them. A tie goes to whoever got there first.",
  ];
  const items = steps.flatMap((step) => (step ? [el("li", {}, step)] : []));
  const strategy = el("a", { class: "button", href: strategyLink(rules) }, "Strategy card");
  return card("How to play", el("ol", { class: "how" }, ...items), strategy);
}

/**
 * Return an extra step that lists what scores, unless the game is standard Greed.
 * @param {ScoreSheet} sheet
 */
function whatScores({ scoring, combinations, straights }) {
  if (!combinations.length) return [];
  const singles = scoring.filter(({ faces }) => faces.length === 1);
  const named = [...singles, ...[...combinations, ...straights].filter(({ points }) => points)];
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
 * Summarise a game's target, house rules and clock in one line, for someone about to play.
 * @param {Rules} rules
 * @param {Setup} setup
 */
export function rulesSummary(rules, setup) {
  const untimed = !setup.turn_seconds && !setup.real_dice;
  return `${describeRules(rules, setup)}${untimed ? " · No clock" : ""}`;
}

/** Give the target, and whatever else is unusual. @param {Rules} rules @param {Setup} setup */
export function describeRules(rules, setup) {
  const target = `To ${formatPoints(setup.rules.target)}`;
  return [target, ...houseRules(rules, setup, "target")].join(" · ");
}

/**
 * List the rules that differ from the defaults, the kind of dice and the clock.
 * @param {Rules} rules
 * @param {Setup} setup
 * @param {string} [except] A rule to leave out.
 */
function houseRules(rules, setup, except) {
  const changed = [...rules.house_rules, ...rules.more_house_rules].flatMap((rule) => {
    const value = setup.rules[rule.name] ?? rule.default;
    if (value === rule.default || rule.name === except) return [];
    if (typeof value === "number") return [`${ruleName(rule.name)}: ${formatPoints(value)}`];
    return [value ? ruleName(rule.name) : `${ruleName(rule.name)}: off`];
  });
  const preset = presetOf(rules, setup.rules);
  if (preset !== rules.presets[0]) changed.unshift(`${label(preset?.name ?? "house")} scoring`);
  if (setup.real_dice) changed.push("Real dice");
  return setup.turn_seconds ? [...changed, `Turn clock: ${duration(setup.turn_seconds)}`] : changed;
}
