/** @import {Explanation, NamedRules, Rules} from "../api/types.js" */
import { messageOf } from "../api/client.js";
import { explainRules } from "../api/routes.js";
import { NAME_LENGTH, scoringTableLink } from "../game/links.js";
import { same } from "../game/score-sheet.js";
import { forgetTable, savedTables, saveTable } from "../game/storage.js";
import { el, fill, folded, oneAtATime } from "../ui/dom.js";
import { clearErrors, showError, showServerErrors } from "../ui/form-errors.js";
import { notify } from "../ui/messages.js";
import { shareField } from "../ui/share.js";
import { houseRuleFields, setting, toggle } from "./house-rules.js";
import { presetTables } from "./scoring-choice.js";
import { scoringFields } from "./scoring-fields.js";

// The target and the opening score. The editor folds the other rules away.
const COMMON_RULES = 2;

const INTRODUCTIONS = {
  preset: "Start from the nearest preset, change what you play differently, and name the table.",
  kept: "If you change the name, the old table is kept too.",
  link: "Somebody shared this table. Keep it if you want to play with it.",
};

/**
 * Build the form that edits a scoring table, saves it in this browser and makes a link to it.
 * @param {Rules} ruleBook
 * @param {NamedRules} table What to start from.
 * @param {keyof INTRODUCTIONS} source
 * @param {Record<string, unknown>} changes The rules that the player set in the form for a game.
 * @param {(kept?: string) => void} onClose Gets the table's name if it was saved.
 */
export async function scoringEditor(ruleBook, table, source, changes, onClose) {
  const start = await explainRules({ ...table.rules, pips: changes.pips ?? table.rules.pips });
  const name = el("input", {
    value: source === "preset" ? "" : table.name,
    maxlength: NAME_LENGTH,
    dir: "auto",
  });
  const presets = presetTables(ruleBook);
  const starts = source === "preset" ? presets : [table, ...presets];
  const preset = el("select", {}, ...starts.map((it) => el("option", {}, it.name)));
  preset.value = table.name;
  const pips = toggle();
  const [entries, houseRules] = [scoringFields(start), houseRuleFields(ruleBook)];
  const link = el("div", { class: "stack" });
  const faults = el("div", { class: "faults", role: "alert" });
  /** The rules that the player typed. They stay when another preset is chosen. */
  const typed = { ...changes };

  /** @param {Explanation} from */
  function fillIn(from) {
    pips.checked = Boolean(from.rules.pips);
    entries.draw(from);
    entries.write(from);
    houseRules.write({ ...from.rules, ...typed });
  }

  preset.onchange = async () => {
    const { value } = preset;
    const { rules } = starts[preset.selectedIndex];
    const from = await explainRules({ ...rules, pips: typed.pips ?? rules.pips }).catch(notify);
    if (!from || value !== preset.value) return;
    clearErrors(form);
    fillIn(from);
  };

  pips.onchange = async () => {
    const { checked } = pips;
    typed.pips = checked;
    const words = await explainRules({ pips: checked }).catch(notify);
    if (!words || checked !== pips.checked) return;
    clearErrors(form);
    entries.draw(words);
  };

  /**
   * Wrap `act` so that it runs only after the server has validated the table.
   * @param {(table: NamedRules) => void} act
   */
  const afterValidation = (act) =>
    oneAtATime(async () => {
      fill(faults);
      clearErrors(form);
      const wanted = { ...houseRules.read(), scoring: entries.read(), pips: pips.checked };
      try {
        const checked = await explainRules(wanted);
        entries.write(checked); // The server may have raised some values.
        if (name.value.trim()) act({ name: name.value.trim(), rules: checked.rules });
        else showError(name, "Give the table a name.");
      } catch (error) {
        const fields = [...entries.fields, ...houseRules.fields];
        if (!showServerErrors(error, fields)) fill(faults, messageOf(error));
      }
    });

  /**
   * Return whether saving this table would replace or hide another table.
   * @param {NamedRules} edited
   */
  function clashes(edited) {
    if (source === "kept" && edited.name === table.name) return false;
    const others = [...presets, ...savedTables().filter((kept) => !same(kept, edited))];
    return others.some((other) => other.name === edited.name);
  }

  const keep = afterValidation((edited) => {
    if (clashes(edited)) return showError(name, "Another table has this name. Choose a new one.");
    if (!saveTable(edited)) notify("This browser cannot save the table. Keep its link instead.");
    onClose(edited.name);
  });

  const share = afterValidation((edited) => {
    fill(link, shareField("Link to this table", scoringTableLink(edited)));
    link.querySelector("input")?.focus();
  });

  function forget() {
    if (!confirm(`Forget “${table.name}”? You can only get it back from a link to it.`)) return;
    forgetTable(table.name);
    onClose();
  }

  /** @param {string} text @param {() => void} onclick */
  const button = (text, onclick, style = "quiet") =>
    el("button", { type: "button", class: style, onclick }, text);
  const form = el(
    "form",
    { class: "card setup", "aria-label": "Scoring table", novalidate: true, tabindex: -1 },
    el("h2", {}, "Scoring table"),
    el("p", { class: "small" }, INTRODUCTIONS[source]),
    el("div", { class: "field-row" }, el("label", {}, "Name of the table", name)),
    setting("Start from", "", preset),
    setting("Ordinary dice", "Show dots instead of letters.", pips),
    ...houseRules.basic.slice(0, COMMON_RULES),
    el(
      "div",
      {},
      folded("Three to six matching dice", entries.matching),
      folded("Straights, pairs and other combinations", entries.others),
      folded("More house rules", ...houseRules.basic.slice(COMMON_RULES), ...houseRules.more),
    ),
    el(
      "div",
      { class: "row" },
      button("Share by link", share),
      source === "kept" && button("Forget this table", forget, "quiet danger"),
    ),
    link,
    el(
      "div",
      { class: "start" },
      faults,
      el(
        "div",
        { class: "row" },
        el("button", { class: "gold" }, "Keep this table"),
        button("Cancel", () => onClose()),
      ),
    ),
  );
  form.oninput = ({ target }) => {
    // After an edit, the link and any general error would be out of date.
    fill(link);
    fill(faults);
    const rule = target instanceof HTMLInputElement && target.name;
    if (rule) typed[rule] = houseRules.read()[rule];
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    keep();
  };
  fillIn(start);
  return form;
}
