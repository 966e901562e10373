// The rules for a new game are a table, which is a preset or one that the player saved, with the
// player's own changes on top.

import type { RuleBook, Rules } from "greed-client";
import { useState } from "preact/hooks";
import {
  type NamedRules,
  preference,
  type RuleChanges,
  savedRuleChanges,
  savedTables,
  savePreference,
  saveRuleChanges,
} from "../game/storage.js";
import { label } from "../ui/format.js";

type Value = RuleChanges[string];

export const presetTables = ({ presets }: RuleBook): NamedRules[] =>
  presets.map(({ name, rules }) => ({ name: label(name), rules }));

/** Return the rule at a path such as `target` or `scoring.alike.d.0`, if the rules have it. */
export const ruleAt = (rules: Rules, path: string) =>
  path.split(".").reduce<unknown>((part, key) => Object(part)[key], rules) as Value | undefined;

/**
 * Return a field's number, or its text if that is not a number. NaN would be sent as null, which
 * means "use the default". Text gets an error that names the field.
 */
function parsed(value: Value) {
  return typeof value === "string" && value.trim() && !Number.isNaN(+value) ? +value : value;
}

/** Return a copy of the rules with these changes. They may not be valid. */
export function withChanges(rules: Rules, changes: RuleChanges): Rules {
  const changed = structuredClone(rules);
  for (const [path, typed] of Object.entries(changes)) {
    const value = parsed(typed);
    // A rule that is off is left out, so that the rules still match their preset's.
    if (ruleAt(rules, path) === undefined && (value === 0 || value === false)) continue;
    const keys = path.split(".");
    const last = keys.pop() as string;
    let part = Object(changed);
    for (const key of keys) part = part[key] ??= {};
    part[last] = value;
  }
  return changed;
}

export type RuleChoice = ReturnType<typeof useRuleChoice>;

/** Keep the player's choice, and remember it. Their changes stay when they choose another table. */
export function useRuleChoice(book: RuleBook) {
  const [state, setState] = useState({ name: preference("scoring"), changes: savedRuleChanges() });
  const presets = presetTables(book);
  const tables = [...presets, ...savedTables()];
  const table = tables.find(({ name }) => name === state.name) ?? tables[0];
  const { changes } = state;

  function choose(name: string, kept = changes) {
    savePreference("scoring", name);
    saveRuleChanges(kept);
    setState({ name, changes: kept });
  }

  return {
    tables,
    table,
    isPreset: presets.includes(table),
    changes,
    rules: withChanges(table.rules, changes),
    choose,
    change: (path: string, value: Value) => choose(table.name, { ...changes, [path]: value }),
  };
}
