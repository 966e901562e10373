// The first page.

/** @import {NamedRules, Rules} from "../api/types.js" */
import { getRules } from "../api/routes.js";
import { FACES } from "../game/fairness.js";
import { scoringTableIn } from "../game/links.js";
import { scoreSheet } from "../game/score-sheet.js";
import { openLogButton } from "../postgame/log-file.js";
import { dice } from "../ui/dice.js";
import { card, el, fill, oneAtATime } from "../ui/dom.js";
import { notify } from "../ui/messages.js";
import { howToPlayCard, scoringCard } from "../ui/rules.js";
import { accountCard } from "./account.js";
import { gameForm } from "./game-form.js";
import { lobbyCard } from "./lobby.js";
import { ScoringChoice } from "./scoring-choice.js";
import { scoringEditor } from "./scoring-editor.js";
import { standingsCard } from "./standings.js";
import { yourGamesCard } from "./your-games.js";

/** @param {URLSearchParams} link @param {AbortSignal} signal */
export async function homeScreen(link, signal) {
  const rules = await getRules();
  const [yourGames, { form, editor, reference }] = await Promise.all([
    yourGamesCard(rules, signal),
    newGame(rules, link),
  ]);
  const logo = dice(FACES, false);
  logo.ariaHidden = "true";
  return el(
    "div",
    { class: "home" },
    el(
      "div",
      { class: "hero" },
      el("h1", {}, logo, el("span", { class: "unseen" }, "Greed")),
      el("p", {}, "Six dice. One more roll. What could go wrong?"),
    ),
    el(
      "div",
      { class: "stack" },
      editor,
      yourGames,
      form,
      standingsCard(rules, signal),
      lobbyCard(rules, signal),
      accountCard(),
      card(
        "Replay a game",
        el("p", { class: "small" }, "Step through a log from this server or any other."),
        openLogButton(),
      ),
    ),
    reference,
  );
}

/**
 * Build the new game form, the scoring editor that can replace it, and the chosen rules' cards.
 * @param {Rules} ruleBook
 * @param {URLSearchParams} link
 */
async function newGame(ruleBook, link) {
  const choice = new ScoringChoice(ruleBook);
  const form = gameForm(ruleBook, choice);
  const [editor, reference] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
  /** @type {NamedRules | undefined} */
  let described;

  /** @param {NamedRules} table */
  async function showRules(table) {
    described = table;
    const sheet = await scoreSheet(ruleBook, table.rules).catch(notify);
    if (described !== table) return;
    fill(reference, ...(sheet ? [howToPlayCard(sheet), scoringCard(ruleBook, sheet)] : []));
  }

  /** @param {NamedRules} table @param {Parameters<typeof scoringEditor>[2]} source */
  async function edit(table, source) {
    const fields = await scoringEditor(ruleBook, table, source, close);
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
    else showRules(choice.table);
    choice.select.focus();
  }

  choice.addEventListener("change", () => showRules(choice.table));
  choice.edit.onclick = oneAtATime(() => {
    const { table, isPreset } = choice;
    const opening = isPreset ? edit({ ...table, name: "" }, "preset") : edit(table, "kept");
    return opening.catch(notify);
  });

  const shared = link.has("table") && (await scoringTableIn(link).catch(notify));
  await Promise.all([showRules(shared || choice.table), shared && edit(shared, "link")]);
  return { form, editor, reference };
}
