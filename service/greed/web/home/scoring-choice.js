/** @import {NamedRules, Rules} from "../api/types.js" */
import { preference, savedTables, savePreference } from "../game/storage.js";
import { el, fill } from "../ui/dom.js";
import { label } from "../ui/format.js";

/** @param {Rules} ruleBook @returns {NamedRules[]} */
export const presetTables = ({ presets }) =>
  presets.map(({ name, rules }) => ({ name: label(name), rules }));

/** A menu of the presets and the saved scoring tables. It remembers the last choice. */
export class ScoringChoice extends EventTarget {
  select = el("select", { "aria-label": "Play by" });
  edit = el("button", { type: "button", class: "quiet", "aria-label": "Edit the scoring" }, "Edit");
  element = el(
    "div",
    { class: "scoring-choice" },
    el("label", {}, "Play by", this.select),
    this.edit,
  );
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

  get isPreset() {
    return this.#presets.includes(this.table);
  }

  /** @param {string} name The first preset is chosen if no table has it. */
  choose(name) {
    this.#list(name);
    savePreference("scoring", this.table.name);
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
