/** @import {HouseRules, NamedRules, Rules} from "../api/types.js" */
import {
  preference,
  savedRuleChanges,
  savedTables,
  savePreference,
  saveRuleChanges,
} from "../game/storage.js";
import { el, fill } from "../ui/dom.js";
import { label } from "../ui/format.js";

/** @param {Rules} ruleBook @returns {NamedRules[]} */
export const presetTables = ({ presets }) =>
  presets.map(({ name, rules }) => ({ name: label(name), rules }));

/**
 * The rules for a new game: a preset or a saved scoring table from a menu, with the player's own
 * changes on top. It remembers the last choice.
 */
export class ScoringChoice extends EventTarget {
  select = el("select", { "aria-label": "Play by" });
  edit = el("button", { type: "button", class: "quiet", "aria-label": "Edit the scoring" }, "Edit");
  element = el(
    "div",
    { class: "scoring-choice" },
    el("label", {}, "Play by", this.select),
    this.edit,
  );
  /** The rules that the player set in the form. They stay when another table is chosen. */
  changes = savedRuleChanges();
  /** @type {NamedRules[]} */
  #tables = [];
  #presets;

  /** @param {Rules} ruleBook */
  constructor(ruleBook) {
    super();
    this.#presets = presetTables(ruleBook);
    this.select.onchange = () => this.choose(this.select.value);
    this.#list(preference("scoring"));
  }

  get table() {
    return this.#tables[this.select.selectedIndex];
  }

  /** @returns {HouseRules} */
  get rules() {
    return { ...this.table.rules, ...this.changes };
  }

  get isPreset() {
    return this.#presets.includes(this.table);
  }

  /** @param {string} name The first preset is chosen if no table has it. */
  choose(name, changes = this.changes) {
    this.#list(name);
    this.changes = changes;
    saveRuleChanges(changes);
    savePreference("scoring", this.table.name);
    this.dispatchEvent(new Event("choose"));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} rule @param {unknown} value */
  change(rule, value) {
    this.changes = { ...this.changes, [rule]: value };
    saveRuleChanges(this.changes);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} chosen */
  #list(chosen) {
    this.#tables = [...this.#presets, ...savedTables()];
    const options = this.#tables.map(({ name }) =>
      el("option", { value: name, selected: name === chosen }, name),
    );
    fill(this.select, ...options);
  }
}
