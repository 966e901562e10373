/** @import {Rules} from "../api/types.js" */
/** @import {ScoringChoice} from "./scoring-choice.js" */
import { messageOf } from "../api/client.js";
import { same } from "../game/score-sheet.js";
import { startGame } from "../game/seats.js";
import { preference, savedSetup, saveSetup } from "../game/storage.js";
import { el, fill, folded, oneAtATime } from "../ui/dom.js";
import { clearErrors, field, nameError, showServerErrors } from "../ui/form-errors.js";
import { duration } from "../ui/format.js";
import { rulesSummary } from "../ui/rules.js";
import { houseRuleFields, setting, toggle } from "./house-rules.js";
import { SeatFields } from "./seat-fields.js";
import { startFields } from "./start-fields.js";

const CLOCKS = [30, 60, 120, 300, 3600, 86_400];

/** @param {Rules} rules @param {ScoringChoice} choice */
export function gameForm(rules, choice) {
  const saved = savedSetup();
  const realDice = Object.assign(toggle(), { checked: saved?.realDice ?? false });
  const faces = el(
    "select",
    {},
    el("option", { value: "" }, "Greed letters"),
    el("option", { value: "pips" }, "Ordinary dice"),
  );
  const seats = new SeatFields(rules, () => realDice.checked, saved?.players);
  const totals = startFields(seats);
  const houseRules = houseRuleFields(rules);
  const clock = el(
    "select",
    {},
    el("option", { value: "" }, "None"),
    ...CLOCKS.map((seconds) => el("option", { value: seconds }, duration(seconds))),
  );
  const listed = toggle();
  const facesRow = setting("Your dice", "", faces);
  const clockRow = setting("Turn clock", "A player who takes longer loses the turn.", clock);
  const ruleRows = el("div", {}, ...houseRules.basic, ...houseRules.more);
  const summary = el("p", { class: "small house-rules" });
  const reset = el("button", { type: "button", class: "quiet" }, "Reset rules");
  const faults = el("div", { class: "faults", role: "alert" });

  const settings = () => ({
    rules: choice.rules,
    turn_seconds: realDice.checked ? null : Number(clock.value) || null,
    real_dice: realDice.checked || undefined,
  });

  function draw() {
    facesRow.hidden = !realDice.checked;
    clockRow.hidden = realDice.checked;
    faces.value = choice.rules.pips ? "pips" : "";
    const usual = { ...houseRules.defaults, ...choice.table.rules, pips: choice.rules.pips };
    reset.hidden = same({ ...usual, ...choice.changes }, usual);
    fill(summary, rulesSummary(rules, settings()));
    fill(faults);
  }

  /** @param {unknown} error */
  function showErrors(error) {
    const names = seats.rows.map((row, seat) => field(`players.${seat}.name`, row.name, nameError));
    const fields = [...names, ...totals.fields(), ...houseRules.fields];
    if (!showServerErrors(error, fields)) fill(faults, messageOf(error));
  }

  const start = oneAtATime(async () => {
    fill(faults);
    clearErrors(form);
    const name = seats.rows[0].name.value.trim();
    const players = seats.rows.map((row) => row.player);
    try {
      await startGame(
        { players, ...settings(), public: listed.checked, start: totals.read() },
        name,
      );
      saveSetup({
        players: seats.rows.map((row) => row.typed),
        realDice: realDice.checked,
      });
    } catch (error) {
      showErrors(error);
    }
  });

  const form = el(
    "form",
    { class: "card setup", "aria-label": "New game", novalidate: true },
    el("h2", {}, "New game"),
    choice.element,
    setting("We have real dice", "You roll, and this page keeps the score.", realDice),
    facesRow,
    seats.element,
    folded(
      "House rules, clock and lobby",
      ruleRows,
      clockRow,
      setting("Public game", "Anyone in the lobby may watch or take an open seat.", listed),
    ),
    totals.element,
    el(
      "div",
      { class: "start" },
      faults,
      el("div", { class: "in-force" }, summary, reset),
      el("button", { class: "gold big" }, "Start game"),
    ),
  );

  function showChosen() {
    houseRules.write(choice.rules);
    clearErrors(ruleRows);
  }

  ruleRows.oninput = ({ target }) => {
    if (target instanceof HTMLInputElement)
      choice.change(target.name, houseRules.read()[target.name]);
  };
  faces.oninput = () => choice.change("pips", faces.value === "pips");
  realDice.onchange = () => {
    if (realDice.checked) return seats.offerPeople();
    // The menu of faces is hidden, so its choice must not stay in force.
    const { pips: _, ...others } = choice.changes;
    choice.choose(choice.table.name, others);
  };
  reset.onclick = () => {
    const { pips } = choice.changes;
    choice.choose(choice.table.name, pips === undefined ? {} : { pips });
    choice.select.focus();
  };
  choice.addEventListener("choose", showChosen);
  choice.addEventListener("change", draw);
  form.addEventListener("renamed", () => seats.rows[0].setName(preference("name")));
  form.oninput = draw;
  form.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  showChosen();
  draw();
  return form;
}
