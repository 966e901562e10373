// The fields for house rules, in the form for a game and in the editor of a scoring table.

import type { HouseRule, RuleBook, Rules } from "greed-client";
import { reasonFor } from "../app/errors.js";
import type { RuleChanges } from "../game/storage.js";
import type { FieldErrors, Messages } from "../ui/field-errors.js";
import { Setting, Switch } from "../ui/fields.js";
import { formatPoints } from "../ui/format.js";
import { ruleName } from "../ui/rules.js";
import { ruleAt } from "./rule-changes.js";

/** Rules that are being edited: what they started as, and what the player has typed since. */
export interface Draft {
  base: Rules;
  changes: RuleChanges;
  change: (path: string, value: string | boolean) => void;
  errors: FieldErrors;
}

/** The straights are part of a scoring table, but players think of them as house rules. */
export const STRAIGHTS = [
  { path: "scoring.low_straight", name: "Low straight", dice: "1 to 5, or every face but $" },
  { path: "scoring.high_straight", name: "High straight", dice: "2 to 6, or every face but D" },
];

interface PointsProps {
  draft: Draft;
  path: string;
  label?: string;
  min?: number;
  max?: number;
  step?: number;
}

export function PointsInput({ draft, path, label, ...range }: PointsProps) {
  return (
    <input
      type="number"
      inputMode="numeric"
      aria-label={label}
      {...range}
      value={String(draft.changes[path] ?? ruleAt(draft.base, path) ?? 0)}
      onInput={({ currentTarget }) => draft.change(path, currentTarget.value)}
      {...draft.errors.field(`rules.${path}`)}
    />
  );
}

export function RuleField({ rule, draft }: { rule: HouseRule; draft: Draft }) {
  const { name, minimum, maximum, step } = rule;
  return (
    <>
      <Setting name={ruleName(name)} note={rule.description}>
        {step === null ? (
          <Switch
            on={Boolean(draft.changes[name] ?? ruleAt(draft.base, name) ?? rule.default)}
            onChange={(on) => draft.change(name, on)}
          />
        ) : (
          <PointsInput
            draft={draft}
            path={name}
            min={minimum ?? 0}
            max={maximum ?? 0}
            step={step}
          />
        )}
      </Setting>
      {draft.errors.message(`rules.${name}`)}
    </>
  );
}

/** Return the step that all points go in. */
export const stepOf = (book: RuleBook) => book.house_rules[0].step ?? 1;

export function StraightFields({ book, draft }: { book: RuleBook; draft: Draft }) {
  return STRAIGHTS.map(({ path, name, dice }) => (
    <>
      <Setting name={name} note={`The points for a five-dice straight: ${dice}. 0 turns it off.`}>
        <PointsInput draft={draft} path={path} min={0} step={stepOf(book)} />
      </Setting>
      {draft.errors.message(`rules.${path}`)}
    </>
  ));
}

/** Return a message for each house rule that the server refused. */
export function houseRuleErrors(book: RuleBook, error: unknown): Messages {
  const wrong = book.house_rules.filter(({ name }) => reasonFor(error, `rules.${name}`));
  return Object.fromEntries(
    wrong.map(({ name, minimum, maximum, step }) => [
      `rules.${name}`,
      `Choose a number from ${formatPoints(minimum ?? 0)} to ${formatPoints(maximum ?? 0)}, in steps of ${step}.`,
    ]),
  );
}

/** Return the message for an entry of the scoring table, if the server refused it. */
export function entryError(error: unknown, rules: Rules, path: string, name: string): Messages {
  const reason = reasonFor(error, `rules.${path}`);
  const words = Number.isInteger(ruleAt(rules, path)) ? reason : "Type a whole number.";
  return reason ? { [`rules.${path}`]: `${name}: ${words}` } : {};
}
