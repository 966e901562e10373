// Gets the description of a game's scoring from the server. Nothing here scores dice.

/** @import {Face, HouseRules, Rules, ScoreSheet} from "../api/types.js" */
import { explainRules } from "../api/routes.js";

/**
 * Return the sheet for standard Greed. Its one combination needs no name, because the dice spell
 * it.
 * @param {Rules} ruleBook
 * @returns {ScoreSheet}
 */
const standardSheet = (ruleBook) => ({
  ...ruleBook,
  rules: ruleBook.presets[0].rules,
  combinations: [],
  straights: [],
});

/** @param {Rules} ruleBook @param {HouseRules} rules @returns {Promise<ScoreSheet>} */
export async function scoreSheet(ruleBook, rules) {
  return isStandard(ruleBook, rules) ? { ...standardSheet(ruleBook), rules } : explainRules(rules);
}

/**
 * Return whether the scoring and the faces are standard.
 * @param {Rules} ruleBook
 * @param {HouseRules} rules
 */
export const isStandard = (ruleBook, rules) =>
  presetOf(ruleBook, rules) === ruleBook.presets[0] && !rules.pips;

/**
 * Find the preset with this scoring table, if any.
 * @param {Rules} ruleBook
 * @param {HouseRules} rules
 */
export function presetOf({ presets }, { scoring }) {
  return scoring ? presets.find((preset) => same(preset.rules.scoring, scoring)) : presets[0];
}

/**
 * Compare two JSON values, ignoring the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function same(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/**
 * Return the name of the combination that these dice form, if any.
 * @param {ScoreSheet} sheet
 * @param {Face[]} faces
 */
export function combinationName({ combinations, straights }, faces) {
  const wanted = [...faces].sort();
  return [...combinations, ...straights].find(({ matches }) =>
    matches.some((match) => same([...match].sort(), wanted)),
  )?.name;
}
