/** @import {NamedRules, Rules} from "../api/types.js" */
import { explain } from "../api/client.js";
import { explainRules } from "../api/routes.js";
import { forgetTable, keepTable, keptTables } from "../game/saved.js";
import { same } from "../game/score-sheet.js";
import { linkTo, NAME_LENGTH } from "../game/table-link.js";
import { el, fill, oneAtATime } from "../parts/dom.js";
import { clearFaults, showFault, showRefusal } from "../parts/faults.js";
import { notify } from "../parts/notices.js";
import { shareField } from "../parts/share.js";
import { houseRuleFields, setting, toggle } from "./house-rules.js";
import { presetTables } from "./scoring-choice.js";
import { scoringFields } from "./scoring-fields.js";

const INVITATIONS = {
  preset: "Change what your family plays differently, and give it a name.",
  kept: "Under a new name, it is kept beside the old one.",
  link: "Somebody shared this table. Keep it to play by it.",
};

/**
 * A form that changes a scoring table, keeps it in this browser and makes its link.
 * @param {Rules} book
 * @param {NamedRules} table What to start from.
 * @param {keyof INVITATIONS} source
 * @param {(changed?: string) => void} onClose With the name of the table kept or forgotten.
 */
export async function scoringEditor(book, table, source, onClose) {
  const start = await explainRules(table.rules);
  const name = el("input", { value: table.name, maxlength: NAME_LENGTH, dir: "auto" });
  const pips = Object.assign(toggle(), { checked: Boolean(start.rules.pips) });
  const [entries, houseRules] = [scoringFields(start), houseRuleFields(book)];
  const link = el("div", { class: "stack" });
  const faults = el("div", { class: "faults", role: "alert" });
  entries.draw(start);
  houseRules.write(start.rules);

  pips.onchange = async () => {
    const { checked } = pips;
    const words = await explainRules({ pips: checked }).catch(notify);
    if (!words || checked !== pips.checked) return;
    clearFaults(form);
    entries.draw(words);
  };

  /** Acts on the table once the server has found it legal. @param {(table: NamedRules) => void} act */
  const onceChecked = (act) =>
    oneAtATime(async () => {
      fill(faults);
      clearFaults(form);
      const typed = { ...houseRules.read(), scoring: entries.read(), pips: pips.checked };
      try {
        const { rules } = await explainRules(typed);
        if (name.value.trim()) act({ name: name.value.trim(), rules });
        else showFault(name, "Give the table a name.");
      } catch (error) {
        const fields = [...entries.fields, ...houseRules.fields];
        if (!showRefusal(error, fields)) fill(faults, explain(error));
      }
    });

  /** Whether keeping it would replace or hide another table. @param {NamedRules} edited */
  function clashes(edited) {
    if (source === "kept" && edited.name === table.name) return false;
    const others = [...presetTables(book), ...keptTables().filter((kept) => !same(kept, edited))];
    return others.some((other) => other.name === edited.name);
  }

  const keep = onceChecked((edited) => {
    if (clashes(edited)) return showFault(name, "Another table has this name. Choose a new one.");
    if (!keepTable(edited)) notify("This browser is not saving the table. Keep its link instead.");
    onClose(edited.name);
  });

  const share = onceChecked((edited) => {
    fill(link, shareField("Link to this table", linkTo(edited)));
    link.querySelector("input")?.focus();
  });

  function forget() {
    if (!confirm(`Forget “${table.name}”? Only its link can bring it back.`)) return;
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
    el("p", { class: "small" }, INVITATIONS[source]),
    el("div", { class: "field-row" }, el("label", {}, "Name of the table", name)),
    setting("Ordinary dice", "Pips in place of letters.", pips),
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
  // The link would no longer be to the table that is shown.
  form.oninput = () => fill(link);
  form.onsubmit = (event) => {
    event.preventDefault();
    keep();
  };
  return form;
}
