// The fields for house rules, in the form for a game and in the editor of a scoring table.

/** @import {HouseRule, Rules} from "../api/types.js" */
import { el } from "../ui/dom.js";
import { field } from "../ui/form-errors.js";
import { formatPoints } from "../ui/format.js";
import { ruleName } from "../ui/rules.js";

export const toggle = () => el("input", { type: "checkbox", role: "switch", class: "switch" });

/** @param {string} name @param {string} description @param {HTMLElement} input */
export function setting(name, description, input) {
  const words = el("span", {}, name, " ", el("span", { class: "small" }, description));
  return el("label", { class: "setting" }, words, input);
}

/**
 * Return the input's number, or its text if it is not a number. NaN would be sent as null, which
 * means "use the default". Text gets an error that names the field.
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
  return `Choose a number from ${formatPoints(minimum ?? 0)} to ${formatPoints(maximum ?? 0)}, in steps of ${step}.`;
}

/** @param {Rules} ruleBook */
export function houseRuleFields({ house_rules }) {
  const rows = house_rules.map((rule) => {
    const input = ruleInput(rule);
    input.name = rule.name;
    return { rule, input, element: setting(ruleName(rule.name), rule.description, input) };
  });
  const elements = rows.map(({ element }) => element);

  /** @param {Record<string, unknown>} rules */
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
    basic: elements.slice(0, house_rules.length),
    more: elements.slice(house_rules.length),
    fields: rows.map(({ rule, input }) => field(`rules.${rule.name}`, input, () => range(rule))),
    defaults: Object.fromEntries(rows.map(({ rule }) => [rule.name, rule.default])),
    read,
    write,
  };
}
