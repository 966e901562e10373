// A game's scoring in the server's words. Nothing is scored here.

/** @import {Face, HouseRules, Rules, ScoreSheet} from "../api/types.js" */
import { explainRules } from "../api/routes.js";

/**
 * The rule book's own for Greed's table and faces, where the dice spell their one combination.
 * @param {Rules} book
 * @returns {ScoreSheet}
 */
export const usualSheet = (book) => ({ ...book, rules: book.presets[0].rules, combinations: [] });

/** @param {Rules} book @param {HouseRules} rules @returns {Promise<ScoreSheet>} */
export async function scoreSheet(book, rules) {
  return isUsual(book, rules) ? usualSheet(book) : explainRules(rules);
}

/** Whether the scoring and the faces are Greed's. @param {Rules} book @param {HouseRules} rules */
export const isUsual = (book, rules) => presetOf(book, rules) === book.presets[0] && !rules.pips;

/** The preset with this scoring table, if any. @param {Rules} book @param {HouseRules} rules */
export function presetOf({ presets }, { scoring }) {
  return scoring ? presets.find((preset) => same(preset.rules.scoring, scoring)) : presets[0];
}

/** Compares JSON values, whatever the order of their keys. @param {any} a @param {any} b
 * @returns {boolean} */
export function same(a, b) {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(a[key], b[key]));
}

/** What these dice are called, if they score as one. @param {ScoreSheet} sheet @param {Face[]} faces */
export function combinationName({ combinations }, faces) {
  const wanted = [...faces].sort();
  return combinations.find(({ matches }) => matches.some((six) => same([...six].sort(), wanted)))
    ?.name;
}
