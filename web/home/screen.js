// The first page.

/** @import {HouseRules, NamedRules, Rules, ScoreSheet} from "../api/types.js" */
import { getRules } from "../api/routes.js";
import { FACES } from "../game/fairness.js";
import { replaceAddress, scoringTableIn } from "../game/links.js";
import { same, scoreSheet } from "../game/score-sheet.js";
import { openLogButton } from "../postgame/log-file.js";
import { practiceCard } from "../practice/positions.js";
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
  const logo = el("span", { "aria-hidden": "true" }, dice(FACES, false));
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
      practiceCard(),
      standingsCard(rules, signal),
      lobbyCard(rules, signal),
      accountCard(() => form.dispatchEvent(new Event("renamed"))),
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
  /** @type {{asked: HouseRules, sheet: Promise<ScoreSheet>} | undefined} */
  let latest;

  /** @param {NamedRules} table @param {Record<string, unknown>} changes */
  async function showRules(table, changes) {
    // A change may be half typed, so the server is asked only about the table and the faces.
    const rules = { ...table.rules, ...changes };
    const asked = { ...table.rules, pips: rules.pips };
    if (!latest || !same(latest.asked, asked))
      latest = { asked, sheet: scoreSheet(ruleBook, asked) };
    const mine = latest;
    const sheet = (await mine.sheet.catch(notify)) ?? null;
    if (latest !== mine) return;
    if (!sheet) latest = undefined;
    fill(
      reference,
      sheet && howToPlayCard({ ...sheet, rules }),
      sheet && scoringCard(ruleBook, sheet),
    );
  }

  const showChosen = () => showRules(choice.table, choice.changes);

  /** @param {NamedRules} table @param {Parameters<typeof scoringEditor>[2]} source */
  async function edit(table, source) {
    const changes = source === "link" ? {} : choice.changes;
    const fields = await scoringEditor(ruleBook, table, source, changes, close);
    fill(editor, fields);
    form.hidden = true;
    fields.focus({ preventScroll: true });
    fields.scrollIntoView();
  }

  /** @param {string} [kept] The name of the table that was saved. It includes the player's changes. */
  function close(kept) {
    if (link.has("table")) replaceAddress("#new");
    fill(editor);
    form.hidden = false;
    if (kept) choice.choose(kept, {});
    else choice.choose(choice.table.name);
    choice.select.focus();
  }

  choice.addEventListener("change", showChosen);
  choice.edit.onclick = oneAtATime(() =>
    edit(choice.table, choice.isPreset ? "preset" : "kept").catch(notify),
  );

  const shared = link.has("table") && (await scoringTableIn(link).catch(notify));
  await Promise.all(shared ? [showRules(shared, {}), edit(shared, "link")] : [showChosen()]);
  return { form, editor, reference };
}
