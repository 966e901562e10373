// The form that edits a scoring table, saves it in this browser and makes a link to it.

import type { Explanation, RuleBook } from "greed-client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { client } from "../app/client.js";
import { messageOf } from "../app/errors.js";
import { NAME_LENGTH, scoringTableLink } from "../game/links.js";
import { same } from "../game/score-sheet.js";
import {
  forgetTable,
  type NamedRules,
  type RuleChanges,
  savedTables,
  saveTable,
} from "../game/storage.js";
import { useFieldErrors } from "../ui/field-errors.js";
import { Menu, Setting, Switch, submits } from "../ui/fields.js";
import { useAction } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button, Folded } from "../ui/parts.js";
import { ShareField } from "../ui/share.js";
import { presetTables, ruleAt, withChanges } from "./rule-changes.js";
import { entryError, houseRuleErrors, RuleField } from "./rule-fields.js";
import { entriesOf, ScoringFields } from "./scoring-fields.js";

// The target and the opening score. The editor folds the other rules away.
const COMMON_RULES = 2;

const INTRODUCTIONS = {
  preset: "Start from the nearest preset, change what you play differently, and name the table.",
  kept: "If you change the name, the old table is kept too.",
  link: "Somebody shared this table. Keep it if you want to play with it.",
};

export interface Editing {
  book: RuleBook;
  table: NamedRules;
  source: keyof typeof INTRODUCTIONS;
  /** The rules that the player set in the form for a game. */
  changes: RuleChanges;
}

/** Gets the table's name if it was saved. */
type OnClose = (kept?: string) => void;

const explain = ({ rules }: NamedRules, { pips }: RuleChanges) =>
  client.explainRules({ rules: { ...rules, pips: Boolean(pips ?? rules.pips) } });

/** Load what the editor needs, and return a function that draws it. */
export async function openEditor(editing: Editing) {
  const sheet = await explain(editing.table, editing.changes);
  return (onClose: OnClose) => <ScoringEditor {...editing} sheet={sheet} onClose={onClose} />;
}

function ScoringEditor(props: Editing & { sheet: Explanation; onClose: OnClose }) {
  const { book, table, source, onClose } = props;
  const presets = presetTables(book);
  const starts = source === "preset" ? presets : [table, ...presets];
  const [name, setName] = useState(source === "preset" ? "" : table.name);
  const [start, setStart] = useState(source === "preset" ? presets.findIndex(isTable) : 0);
  const [sheet, setSheet] = useState(props.sheet);
  // What the player typed stays on top of whichever table they start from.
  const [changes, setChanges] = useState(props.changes);
  const [link, setLink] = useState("");
  const [problem, setProblem] = useState("");
  const errors = useFieldErrors();
  const form = useRef<HTMLFormElement>(null);
  const explaining = useRef(Promise.resolve(sheet));

  function isTable(other: NamedRules) {
    return other.name === table.name;
  }

  useLayoutEffect(() => {
    // After the router has scrolled to the top of a new screen.
    queueMicrotask(() => {
      form.current?.focus({ preventScroll: true });
      form.current?.scrollIntoView();
    });
  }, []);
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>("[readonly]")?.focus(), [link]);

  async function restart(index: number, kept: RuleChanges) {
    const request = explain(starts[index], kept);
    explaining.current = request;
    setStart(index);
    setChanges(kept);
    setLink("");
    errors.clear();
    const explained = await request.catch(notify);
    if (request !== explaining.current) return;
    if (explained) return setSheet(explained);
    explaining.current = Promise.resolve(sheet);
    setStart(start);
  }

  /** Return the table as the server has checked it, or show why it cannot be used. */
  async function validate(): Promise<NamedRules | undefined> {
    setProblem("");
    errors.clear();
    let rules = sheet.rules;
    try {
      // The fields may still be waiting for the table that was just chosen.
      rules = withChanges((await explaining.current).rules, changes);
      const checked = (await client.explainRules({ rules })).rules;
      // The server raises a value that one die fewer would beat.
      const raised = entriesOf(sheet)
        .map(({ path }) => [path, ruleAt(checked, path) ?? 0] as const)
        .filter(([path, points]) => points !== (ruleAt(rules, path) ?? 0));
      setChanges((latest) => ({ ...latest, ...Object.fromEntries(raised) }));
      if (name.trim()) return { name: name.trim(), rules: checked };
      errors.show({ name: "Give the table a name." });
    } catch (error) {
      const entries = entriesOf(sheet).map((it) => entryError(error, rules, it.path, it.name));
      const found = Object.assign(houseRuleErrors(book, error), ...entries);
      if (!errors.show(found)) setProblem(messageOf(error));
    }
  }

  /** Return whether saving this table would replace or hide another table. */
  function clashes(edited: NamedRules) {
    if (source === "kept" && isTable(edited)) return false;
    const others = [...presets, ...savedTables().filter((kept) => !same(kept, edited))];
    return others.some((other) => other.name === edited.name);
  }

  const [keep] = useAction(async () => {
    const edited = await validate();
    if (!edited) return;
    if (clashes(edited)) {
      return errors.show({ name: "Another table has this name. Choose a new one." });
    }
    if (!saveTable(edited)) notify("This browser cannot save the table. Keep its link instead.");
    onClose(edited.name);
  });

  const [share] = useAction(async () => {
    const edited = await validate();
    if (edited) setLink(scoringTableLink(edited));
  });

  function forget() {
    if (!confirm(`Forget “${table.name}”? You can only get it back from a link to it.`)) return;
    forgetTable(table.name);
    onClose();
  }

  function onEdit() {
    // The link and any general error would be out of date.
    setLink("");
    setProblem("");
  }

  const change = (path: string, value: string | boolean) =>
    setChanges((latest) => ({ ...latest, [path]: value }));
  const draft = { base: sheet.rules, changes, change, errors };
  const ruleFields = book.house_rules.map((rule) => <RuleField rule={rule} draft={draft} />);
  const { pips, ...typed } = changes;
  return (
    <form
      ref={form}
      class="card setup"
      aria-label="Scoring table"
      noValidate
      tabIndex={-1}
      onSubmit={submits(keep)}
      onInput={({ target }) =>
        target instanceof HTMLInputElement && target.type !== "checkbox" && onEdit()
      }
      onChange={onEdit}
    >
      <h2>Scoring table</h2>
      <p class="small">{INTRODUCTIONS[source]}</p>
      <div class="field-row">
        <label>
          Name of the table
          <input
            value={name}
            maxLength={NAME_LENGTH}
            dir="auto"
            onInput={({ currentTarget }) => setName(currentTarget.value)}
            {...errors.field("name")}
          />
        </label>
      </div>
      {errors.message("name")}
      <Setting name="Start from" note="What you typed stays.">
        <Menu
          value={String(start)}
          options={starts.map((it, index) => [String(index), it.name])}
          onChange={(index) => restart(Number(index), changes)}
        />
      </Setting>
      <Setting name="Ordinary dice" note="Show dots instead of letters.">
        <Switch
          on={Boolean(pips ?? sheet.rules.pips)}
          onChange={(on) => restart(start, { ...changes, pips: on })}
        />
      </Setting>
      {ruleFields.slice(0, COMMON_RULES)}
      <div>
        <ScoringFields sheet={sheet} draft={draft} />
        <Folded title="More house rules">{ruleFields.slice(COMMON_RULES)}</Folded>
      </div>
      <div class="row">
        <Button class="quiet" onClick={share}>
          Share by link
        </Button>
        <Button
          class="quiet"
          disabled={!Object.keys(typed).length}
          onClick={() => restart(start, pips === undefined ? {} : { pips })}
        >
          Drop changes
        </Button>
        {source === "kept" && (
          <Button class="quiet danger" onClick={forget}>
            Forget this table
          </Button>
        )}
      </div>
      {link && <ShareField name="Link to this table" link={link} />}
      <div class="start">
        <div class="faults" role="alert">
          {problem}
        </div>
        <div class="row">
          <button type="submit" class="gold">
            Keep this table
          </button>
          <Button class="quiet" onClick={() => onClose()}>
            Cancel
          </Button>
        </div>
      </div>
    </form>
  );
}
