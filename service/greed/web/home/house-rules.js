// The fields for house rules, in the form for a game and in the editor of a scoring table.

/** @import {HouseRule, HouseRules, Rules} from "../api/types.js" */
import { el } from "../parts/dom.js";
import { field } from "../parts/faults.js";
import { figure, label } from "../parts/words.js";

export const toggle = () => el("input", { type: "checkbox", role: "switch", class: "switch" });

/** @param {string} name @param {string} description @param {HTMLElement} input */
export function setting(name, description, input) {
  const words = el("span", {}, name, " ", el("span", { class: "small" }, description));
  return el("label", { class: "setting" }, words, input);
}

/**
 * NaN would be sent as null, which means the default. As text, it is refused by name.
 * @param {HTMLInputElement} input
 */
export function numberIn(input) {
  return Number.isNaN(input.valueAsNumber) ? input.value : input.valueAsNumber;
}

/** @param {HouseRule} rule */
function ruleInput({ default: usual, minimum: min, maximum: max, step }) {
  return typeof usual === "boolean"
    ? toggle()
    : el("input", { type: "number", min, max, step, inputmode: "numeric" });
}

/** @param {HouseRule} rule */
function range({ minimum, maximum, step }) {
  return `Choose a number from ${figure(minimum ?? 0)} to ${figure(maximum ?? 0)}, in steps of ${step}.`;
}

/** @param {Rules} book */
export function houseRuleFields(book) {
  const rows = book.house_rules.map((rule) => ({ rule, input: ruleInput(rule) }));

  /** @param {HouseRules} rules */
  function write(rules) {
    for (const { rule, input } of rows) {
      const value = rules[rule.name] ?? rule.default;
      if (typeof value === "boolean") input.checked = value;
      else input.value = String(value);
    }
  }

  const read = () =>
    Object.fromEntries(
      rows.map(({ rule, input }) => [
        rule.name,
        input.type === "checkbox" ? input.checked : numberIn(input),
      ]),
    );

  return {
    elements: rows.map(({ rule, input }) => setting(label(rule.name), rule.description, input)),
    fields: rows.map(({ rule, input }) => field(`rules.${rule.name}`, input, () => range(rule))),
    read,
    write,
  };
}
