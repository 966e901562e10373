/** @import {Rules} from "../api/types.js" */
/** @import {ScoringChoice} from "./scoring-choice.js" */
import { explain } from "../api/client.js";
import { savePreference } from "../game/saved.js";
import { startGame } from "../game/start.js";
import { el, fill, oneAtATime } from "../parts/dom.js";
import { clearFaults, field, nameFault, showRefusal } from "../parts/faults.js";
import { duration } from "../parts/words.js";
import { houseRuleFields, setting, toggle } from "./house-rules.js";
import { Seats } from "./seats.js";

const CLOCKS = [30, 60, 120, 300, 3600, 86_400];

/** @param {Rules} rules @param {ScoringChoice} choice */
export function setupForm(rules, choice) {
  const seats = new Seats(rules);
  const houseRules = houseRuleFields(rules);
  houseRules.write(choice.table.rules);
  choice.addEventListener("change", () => houseRules.write(choice.table.rules));
  const clock = el(
    "select",
    {},
    el("option", { value: "" }, "None"),
    ...CLOCKS.map((seconds) => el("option", { value: seconds }, duration(seconds))),
  );
  const listed = toggle();
  const more = el(
    "details",
    {},
    el("summary", {}, "House rules, clock and lobby"),
    ...houseRules.elements,
    setting("Turn clock", "A person’s turn is lost if it takes longer.", clock),
    setting("Public game", "Anyone in the lobby may watch or take an open seat.", listed),
  );
  const faults = el("div", { class: "faults", role: "alert" });

  /** @param {unknown} error */
  function showFaults(error) {
    const names = seats.rows.map((row, seat) => field(`players.${seat}.name`, row.name, nameFault));
    if (!showRefusal(error, [...names, ...houseRules.fields])) fill(faults, explain(error));
  }

  const start = oneAtATime(async () => {
    fill(faults);
    clearFaults(form);
    savePreference("name", seats.rows[0].name.value.trim());
    await startGame({
      players: seats.rows.map((row) => row.player),
      rules: { ...choice.table.rules, ...houseRules.read() },
      turn_seconds: Number(clock.value) || null,
      public: listed.checked,
    }).catch(showFaults);
  });

  const form = el(
    "form",
    { class: "card setup", "aria-label": "New game", novalidate: true },
    el("h2", {}, "New game"),
    choice.element,
    seats.element,
    more,
    el("div", { class: "start" }, faults, el("button", { class: "gold big" }, "Start game")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    start();
  };
  return form;
}
