import type { PublicAccount, RuleBook } from "greed-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { startOnce } from "../account/challenge.js";
import { messageOf, reasonFor } from "../app/errors.js";
import { ownName } from "../game/account.js";
import { same } from "../game/score-sheet.js";
import { type RuleChanges, savedAccount, savedSetup, saveSetup } from "../game/storage.js";
import { nameError, useFieldErrors } from "../ui/field-errors.js";
import { Menu, Setting, Switch, submits } from "../ui/fields.js";
import { duration, formatPoints } from "../ui/format.js";
import { useAction } from "../ui/hooks.js";
import { Folded } from "../ui/parts.js";
import { rulesSummary } from "../ui/rules.js";
import { firstLineUps, playerIn, type SeatRow, typedIn, type Way, wayOf } from "./line-up.js";
import { PaperTotals, startIn, totalErrors } from "./paper-totals.js";
import { type RuleChoice, withChanges } from "./rule-changes.js";
import {
  entryError,
  houseRuleErrors,
  RuleField,
  STRAIGHTS,
  StraightFields,
  stepOf,
} from "./rule-fields.js";
import { SeatFields } from "./seat-fields.js";

const CLOCKS = [30, 60, 120, 300, 3600, 86_400];
const WAYS: [Way, title: string, note: string][] = [
  ["ais", "The AIs", "Play now"],
  ["friend", "A friend", "Send a link"],
  ["realDice", "Real dice", "Keep score"],
];

interface Props {
  book: RuleBook;
  choice: RuleChoice;
  /** The account that the address asks to challenge. */
  challenged: PublicAccount | null;
  /** Settles once the account's name is known to be current. */
  accountRead: Promise<unknown>;
  hidden: boolean;
  /** The menu of scoring tables. */
  children: ComponentChildren;
}

export function GameForm({ book, choice, challenged, accountRead, hidden, children }: Props) {
  const [way, setWay] = useState(() => (challenged ? "friend" : wayOf(savedSetup())));
  const [lineUps, setLineUps] = useState(() => firstLineUps(savedSetup(), challenged));
  // Until the player types here, the field follows the account's name.
  const [typedName, setTypedName] = useState<string>();
  const [nextKey, setNextKey] = useState<number>();
  const [clock, setClock] = useState("");
  const [isPublic, setPublic] = useState(false);
  const [problem, setProblem] = useState("");
  const errors = useFieldErrors();

  const realDice = way === "realDice";
  const name = typedName ?? ownName();
  const rows = lineUps[way].map((row, seat) => (seat ? row : { ...row, name }));
  const next = Math.max(
    0,
    rows.findIndex(({ key }) => key === nextKey),
  );
  const { table, changes, rules } = choice;
  const setup = {
    rules,
    turn_seconds: realDice ? null : Number(clock) || null,
    real_dice: realDice || undefined,
  };
  const draft = { base: table.rules, changes, change: choice.change, errors };
  const { pips, ...otherChanges } = changes;
  const faces: RuleChanges = pips === undefined ? {} : { pips };

  function setRows(changed: SeatRow[]) {
    if (changed[0].name !== name) setTypedName(changed[0].name);
    setLineUps({ ...lineUps, [way]: changed });
    // Two names that clash can be mended in either row.
    errors.clear("players.");
  }

  function chooseWay(chosen: Way) {
    setWay(chosen);
    errors.clear();
    // Only real dice have the menu of faces, so its choice must not stay in force.
    if (realDice) choice.choose(table.name, otherChanges);
  }

  function resetRules() {
    choice.choose(table.name, faces);
    errors.clear("rules.");
    document.querySelector<HTMLElement>(".scoring-choice select")?.focus();
  }

  function showRefusal(error: unknown) {
    const found = houseRuleErrors(book, error);
    for (const { path, name } of STRAIGHTS) {
      Object.assign(found, entryError(error, rules, path, name));
    }
    for (const seat of rows.keys()) {
      const reason = reasonFor(error, `players.${seat}.name`);
      if (reason) found[`players.${seat}.name`] = nameError(reason);
    }
    if (!errors.show(found)) setProblem(messageOf(error));
  }

  const [start] = useAction(async () => {
    setProblem("");
    if (errors.show(totalErrors(rows, rules.target, stepOf(book)))) return;
    if (typedName === undefined) await accountRead;
    const own = typedName ?? ownName();
    const players = [{ ...rows[0], name: own }, ...rows.slice(1)].map(playerIn);
    await startOnce({ players, ...setup, public: isPublic, start: startIn(rows, next) }, own.trim())
      .then(() => challenged || saveSetup({ players: rows.map(typedIn), realDice }))
      .catch(showRefusal);
  });

  const accountName = savedAccount()?.name;
  return (
    <form
      class="card setup"
      aria-label="New game"
      noValidate
      hidden={hidden}
      onSubmit={submits(start)}
      onChange={() => setProblem("")}
    >
      <h2>{challenged ? ["Challenge ", <bdi>{challenged.name}</bdi>] : "New game"}</h2>
      <div class="ways" role="radiogroup" aria-label="How to play this game">
        {WAYS.map(([value, title, note]) => (
          <label>
            <input
              type="radio"
              name="way"
              checked={way === value}
              onChange={() => chooseWay(value)}
            />
            <strong>{title}</strong> <span class="small">{note}</span>
          </label>
        ))}
      </div>
      <SeatFields book={book} way={way} rows={rows} errors={errors} onChange={setRows} />
      {accountName && typedName?.trim() && typedName.trim() !== accountName && (
        <p class="small">
          That name is for this game. Your account stays <bdi>{accountName}</bdi> until you rename
          it below.
        </p>
      )}
      {children}
      {realDice && (
        <Setting name="Your dice">
          <Menu
            value={rules.pips ? "pips" : ""}
            options={[
              ["", "Greed letters"],
              ["pips", "Ordinary dice"],
            ]}
            onChange={(value) => choice.change("pips", value === "pips")}
          />
        </Setting>
      )}
      <div>
        <Folded title={book.no_lobby ? "House rules and clock" : "House rules, clock and lobby"}>
          {book.house_rules.map((rule) => (
            <RuleField rule={rule} draft={draft} />
          ))}
          <StraightFields book={book} draft={draft} />
          {!realDice && (
            <Setting name="Turn clock" note="A player who takes longer loses the turn.">
              <Menu
                value={clock}
                options={[["", "None"], ...CLOCKS.map(clockOption)]}
                onChange={setClock}
              />
            </Setting>
          )}
          {!book.no_lobby && (
            <Setting
              name="Public game"
              note="Anyone in the lobby may watch or take an open seat, and a TV can pick it from a list."
            >
              <Switch on={isPublic} onChange={setPublic} />
            </Setting>
          )}
        </Folded>
        <PaperTotals
          rows={rows}
          next={next}
          errors={errors}
          onChange={setRows}
          onNext={({ key }) => setNextKey(key)}
        />
      </div>
      <div class="start">
        <div class="faults" role="alert">
          {problem}
        </div>
        <div class="in-force">
          <p class="small house-rules">
            {rulesSummary(book, { ...setup, rules: { ...rules, scoring: table.rules.scoring } })}
            {changedStraights(choice)}
          </p>
          {!same(rules, withChanges(table.rules, faces)) && (
            <button type="button" class="quiet" onClick={resetRules}>
              Reset rules
            </button>
          )}
        </div>
        <button type="submit" class="gold big">
          Start game
        </button>
      </div>
    </form>
  );
}

const clockOption = (seconds: number): [string, string] => [String(seconds), duration(seconds)];

/** Name the straights that the player has set on top of the table, for the summary. */
function changedStraights({ table, changes }: RuleChoice) {
  const changed = STRAIGHTS.filter(
    ({ path }) =>
      path in changes && !same(withChanges(table.rules, { [path]: changes[path] }), table.rules),
  );
  return changed.map(({ path, name }) => ` · ${name}: ${formatPoints(Number(changes[path]) || 0)}`);
}
