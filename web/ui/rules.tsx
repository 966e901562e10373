// The cards that explain the rules and the scoring.

import type { Game, RuleBook, Rules } from "greed-client";
import { wordsFor } from "../board/words.js";
import { strategyLink } from "../game/links.js";
import { presetOf, type ScoreSheet, same } from "../game/score-sheet.js";
import { savedTables } from "../game/storage.js";
import { Dice } from "./dice.js";
import { duration, formatPoints, label } from "./format.js";
import { Card } from "./parts.js";

type Setup = Pick<Game, "rules" | "turn_seconds" | "real_dice">;

const RULE_NAMES: Record<string, string> = {
  roll_hot_dice: "Must roll hot dice",
  first_to_target: "No final round",
  carry_over: "Carry-over",
};

/** Return what players call a house rule, given its name in the API. */
export function ruleName(name: string, rules?: Rules) {
  if (name === "greed_out_penalty" && rules) return `${label(wordsFor(rules).bust)} penalty`;
  return RULE_NAMES[name] ?? label(name);
}

export function HowToPlay({ sheet }: { sheet: ScoreSheet }) {
  const { rules } = sheet;
  const { bust } = wordsFor(rules);
  const steps = [
    "Roll six dice and set aside at least one that scores.",
    whatScores(sheet),
    rules.roll_hot_dice
      ? "Bank your points, or roll the rest for more. Score all six and you must roll six fresh dice before you can bank."
      : "Bank your points, or roll the rest for more. Score all six and you get six fresh dice.",
    rules.opening_score > rules.minimum_bank &&
      `While your total is 0, you need ${formatPoints(rules.opening_score)} in a turn to bank.`,
    rules.minimum_bank > 0 && `You cannot bank less than ${formatPoints(rules.minimum_bank)}.`,
    `Roll nothing that scores and you ${bust.toLowerCase()}: the turn’s points are gone.`,
    rules.greed_out_penalty &&
      `Your third ${bust} in a row also costs ${formatPoints(rules.greed_out_penalty)} of your total.`,
    rules.carry_over &&
      "After someone banks, the next player may carry over: start with that turn’s points at risk, and roll only the dice that were left. The player who banked keeps the points too.",
    rules.first_to_target
      ? "The first player whose banked score reaches the target wins at once."
      : "When someone’s banked score reaches the target, the others get one last turn to beat them. A tie goes to whoever got there first.",
  ];
  return (
    <Card title="How to play">
      <ol class="how">
        {steps.filter(Boolean).map((step) => (
          <li>{step}</li>
        ))}
      </ol>
      <a class="button" href={strategyLink(rules)}>
        Strategy card
      </a>
    </Card>
  );
}

/** Return an extra step that lists what scores, unless the game is standard Greed. */
function whatScores({ scoring, combinations, straights }: ScoreSheet) {
  if (!combinations.length) return null;
  const singles = scoring.filter(({ faces }) => faces.length === 1);
  const named = [...singles, ...[...combinations, ...straights].filter(({ points }) => points)];
  const list = named.map(({ name, points }) => `${name} (${formatPoints(points)})`).join(", ");
  return `Three or more matching dice score, and so do these: ${list}.`;
}

export function ScoringTable({ sheet: { scoring, scoring_note, rules } }: { sheet: ScoreSheet }) {
  return (
    <>
      <table class="scoring">
        <tbody>
          {scoring.map(({ name, faces, points }) => (
            <tr>
              <th scope="row">
                <span class="set-name">{name}</span> <Dice faces={faces} pips={rules.pips} />
              </th>
              <td>{formatPoints(points)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="small">{scoring_note}</p>
      {!rules.pips && <p class="small">The round green E and the diamond blue E never match.</p>}
    </>
  );
}

/** A game's scoring table and, with its `setup`, its house rules. */
export function ScoringCard(props: { rules: RuleBook; sheet: ScoreSheet; setup?: Setup }) {
  const unusual = props.setup ? houseRules(props.rules, props.setup) : [];
  return (
    <Card title="Scoring">
      <ScoringTable sheet={props.sheet} />
      {unusual.length > 0 && <p class="small house-rules">{unusual.join(" · ")}</p>}
    </Card>
  );
}

/** Summarise a game's target, house rules and clock in one line, for someone about to play. */
export function rulesSummary(book: RuleBook, setup: Setup) {
  const untimed = !setup.turn_seconds && !setup.real_dice;
  return `${describeRules(book, setup)}${untimed ? " · No clock" : ""}`;
}

/** Give the target, and whatever else is unusual. */
export function describeRules(book: RuleBook, setup: Setup) {
  const target = `To ${formatPoints(setup.rules.target)}`;
  return [target, ...houseRules(book, setup, "target")].join(" · ");
}

/** List the rules that differ from the defaults, the kind of dice and the clock. */
function houseRules(book: RuleBook, setup: Setup, except?: string) {
  const changed = book.house_rules.flatMap(({ name, default: usual }) => {
    const value = setup.rules[name as keyof Rules] ?? usual;
    if (value === usual || name === except) return [];
    if (typeof value === "number")
      return [`${ruleName(name, setup.rules)}: ${formatPoints(value)}`];
    return [value ? ruleName(name) : `${ruleName(name)}: off`];
  });
  const scoring = scoringName(book, setup.rules);
  if (scoring) changed.unshift(`${scoring} scoring`);
  if (setup.real_dice) changed.push("Real dice");
  return setup.turn_seconds ? [...changed, `Turn clock: ${duration(setup.turn_seconds)}`] : changed;
}

/** Return the name of the saved table or preset with this scoring, or "" for standard Greed. */
function scoringName(book: RuleBook, rules: Rules) {
  const preset = presetOf(book, rules);
  const tables = savedTables();
  const saved =
    tables.find((table) => same(table.rules, rules)) ??
    tables.find((table) => !preset && same(table.rules.scoring, rules.scoring));
  if (saved) return `“${saved.name}”`;
  return preset === book.presets[0] ? "" : label(preset?.name ?? "house");
}
