/** @import {NamedRules, Rules} from "../api/types.js" */
import { messageOf } from "../api/client.js";
import { explainRules } from "../api/routes.js";
import { NAME_LENGTH, scoringTableLink } from "../game/links.js";
import { same } from "../game/score-sheet.js";
import { forgetTable, savedTables, saveTable } from "../game/storage.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { clearErrors, showError, showServerErrors } from "../ui/form-errors.js";
import { notify } from "../ui/messages.js";
import { shareField } from "../ui/share.js";
import { houseRuleFields, setting, toggle } from "./house-rules.js";
import { presetTables } from "./scoring-choice.js";
import { scoringFields } from "./scoring-fields.js";

const INTRODUCTIONS = {
  preset: "Change the scores to match how you play, and give the table a name.",
  kept: "If you change the name, the old table is kept too.",
  link: "Somebody shared this table. Keep it if you want to play with it.",
};

/**
 * Build the form that edits a scoring table, saves it in this browser and makes a link to it.
 * @param {Rules} ruleBook
 * @param {NamedRules} table What to start from.
 * @param {keyof INTRODUCTIONS} source
 * @param {(changed?: string) => void} onClose Gets the saved or deleted table's name.
 */
export async function scoringEditor(ruleBook, table, source, onClose) {
  const start = await explainRules(table.rules);
  const name = el("input", { value: table.name, maxlength: NAME_LENGTH, dir: "auto" });
  const pips = Object.assign(toggle(), { checked: Boolean(start.rules.pips) });
  const [entries, houseRules] = [scoringFields(start), houseRuleFields(ruleBook)];
  const link = el("div", { class: "stack" });
  const faults = el("div", { class: "faults", role: "alert" });
  entries.draw(start);
  houseRules.write(start.rules);

  pips.onchange = async () => {
    const { checked } = pips;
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
      const typed = { ...houseRules.read(), scoring: entries.read(), pips: pips.checked };
      try {
        const { rules } = await explainRules(typed);
        if (name.value.trim()) act({ name: name.value.trim(), rules });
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
    const others = [
      ...presetTables(ruleBook),
      ...savedTables().filter((kept) => !same(kept, edited)),
    ];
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
    onClose(table.name);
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
    setting("Ordinary dice", "Show dots instead of letters.", pips),
    entries.element,
    el("h3", {}, "House rules"),
    ...houseRules.elements,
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
  // After an edit, the link would be out of date.
  form.oninput = () => fill(link);
  form.onsubmit = (event) => {
    event.preventDefault();
    keep();
  };
  return form;
}
