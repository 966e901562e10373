// The form for a game, the editor that takes its place, and the rules of the table that is chosen.

/** @import {NamedRules, Rules} from "../api/types.js" */
import { scoreSheet } from "../game/score-sheet.js";
import { tableIn } from "../game/table-link.js";
import { el, fill, oneAtATime } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { howToPlayCard, scoringCard } from "../parts/reference.js";
import { ScoringChoice } from "./scoring-choice.js";
import { scoringEditor } from "./scoring-editor.js";
import { setupForm } from "./setup.js";

/** @param {Rules} book @param {URLSearchParams} link */
export async function newGame(book, link) {
  const choice = new ScoringChoice(book);
  const form = setupForm(book, choice);
  const [editor, reference] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
  /** @type {NamedRules | undefined} */
  let explained;

  /** @param {NamedRules} table */
  async function explain(table) {
    explained = table;
    const sheet = await scoreSheet(book, table.rules).catch(notify);
    if (explained !== table) return;
    fill(reference, ...(sheet ? [howToPlayCard(sheet), scoringCard(book, sheet)] : []));
  }

  /** @param {NamedRules} table @param {Parameters<typeof scoringEditor>[2]} source */
  async function edit(table, source) {
    const fields = await scoringEditor(book, table, source, close);
    fill(editor, fields);
    form.hidden = true;
    fields.focus({ preventScroll: true });
    fields.scrollIntoView();
  }

  /** @param {string} [changed] */
  function close(changed) {
    if (link.has("table")) history.replaceState(null, "", "#new");
    fill(editor);
    form.hidden = false;
    if (changed) choice.choose(changed);
    else explain(choice.table);
    choice.select.focus();
  }

  choice.addEventListener("change", () => explain(choice.table));
  choice.edit.onclick = oneAtATime(() => {
    const { table, isPreset } = choice;
    const opening = isPreset ? edit({ ...table, name: "" }, "preset") : edit(table, "kept");
    return opening.catch(notify);
  });

  const shared = link.has("table") && (await tableIn(link).catch(notify));
  await Promise.all([explain(shared || choice.table), shared && edit(shared, "link")]);
  return { form, editor, reference };
}
