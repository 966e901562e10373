/** @import {Rules} from "../api/types.js" */
/** @import {ScoringChoice} from "./scoring-choice.js" */
import { messageOf } from "../api/client.js";
import { startGame } from "../game/seats.js";
import { savePreference } from "../game/storage.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { clearErrors, field, nameError, showServerErrors } from "../ui/form-errors.js";
import { duration } from "../ui/format.js";
import { houseRuleFields, setting, toggle } from "./house-rules.js";
import { SeatFields } from "./seat-fields.js";

const CLOCKS = [30, 60, 120, 300, 3600, 86_400];

/** @param {Rules} rules @param {ScoringChoice} choice */
export function gameForm(rules, choice) {
  const seats = new SeatFields(rules);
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
    setting("Turn clock", "A player who takes longer loses the turn.", clock),
    setting("Public game", "Anyone in the lobby may watch or take an open seat.", listed),
  );
  const faults = el("div", { class: "faults", role: "alert" });

  /** @param {unknown} error */
  function showErrors(error) {
    const names = seats.rows.map((row, seat) => field(`players.${seat}.name`, row.name, nameError));
    if (!showServerErrors(error, [...names, ...houseRules.fields])) fill(faults, messageOf(error));
  }

  const start = oneAtATime(async () => {
    fill(faults);
    clearErrors(form);
    savePreference("name", seats.rows[0].name.value.trim());
    await startGame({
      players: seats.rows.map((row) => row.player),
      rules: { ...choice.table.rules, ...houseRules.read() },
      turn_seconds: Number(clock.value) || null,
      public: listed.checked,
    }).catch(showErrors);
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
