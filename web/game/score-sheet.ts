// Gets the rules, and the description of a game's scoring, from the server. Nothing here scores dice.

import type { Explanation, RuleBook, Rules } from "greed-client";
import { client } from "../app/client.js";
import { read, write } from "./storage.js";

export type ScoreSheet = Omit<Explanation, "max_points" | "step">;

const LAST_BOOK = "greed.rule-book";
// The page's main script has a hash in its name. Another build may expect other fields in the book.
const BUILD = document.querySelector<HTMLScriptElement>("script[type=module]")?.src;

let ruleBook: Promise<RuleBook> | undefined;

/** Return the server's rule book, which is fetched only once. */
export function getRules() {
  ruleBook ??= client.getRules().then(
    (book) => {
      write(LAST_BOOK, { book, build: BUILD });
      return book;
    },
    (error) => {
      ruleBook = undefined;
      throw error;
    },
  );
  return ruleBook;
}

/** Return the rule book from the last visit, to show until `getRules` has today's. */
export function lastRules() {
  const saved = read<{ book: RuleBook; build: string }>(LAST_BOOK);
  return saved?.build === BUILD ? saved?.book : undefined;
}

export async function scoreSheet(book: RuleBook, rules: Rules): Promise<ScoreSheet> {
  return isStandard(book, rules) ? standardSheet(book, rules) : client.explainRules({ rules });
}

/** Standard Greed's one combination needs no name, because the dice spell it. */
export function standardSheet({ scoring, scoring_note }: RuleBook, rules: Rules): ScoreSheet {
  return { scoring, scoring_note, rules, combinations: [], straights: [] };
}

/** Return whether the scoring and the faces are standard. */
export const isStandard = (book: RuleBook, rules: Rules) =>
  presetOf(book, rules) === book.presets[0] && !rules.pips;

/** Find the preset with this scoring table, if any. */
export function presetOf({ presets }: RuleBook, { scoring }: Rules) {
  return scoring ? presets.find((preset) => same(preset.rules.scoring, scoring)) : presets[0];
}

/** Compare two JSON values, ignoring the order of their keys. */
export function same(a: unknown, b: unknown): boolean {
  if (!(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => same(Reflect.get(a, key), Reflect.get(b, key)));
}
