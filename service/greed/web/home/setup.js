/** @import {HouseRule, Rules} from "../api/types.js" */
import { explain, Problem } from "../api/client.js";
import { savePreference } from "../game/saved.js";
import { startGame } from "../game/start.js";
import { el, fill, oneAtATime } from "../parts/dom.js";
import { clearFaults, nameFault, showFault } from "../parts/faults.js";
import { duration, figure, label } from "../parts/words.js";
import { Seats } from "./seats.js";

const CLOCKS = [30, 60, 120, 300, 3600, 86_400];

/** @param {HouseRule} rule */
function ruleInput({ default: usual, minimum: min, maximum: max, step }) {
  return typeof usual === "boolean"
    ? el("input", { type: "checkbox", role: "switch", class: "switch", checked: usual })
    : el("input", { type: "number", value: usual, min, max, step, inputmode: "numeric" });
}

/** @param {string} name @param {string} description @param {HTMLElement} input */
function setting(name, description, input) {
  const words = el("span", {}, name, " ", el("span", { class: "small" }, description));
  return el("label", { class: "setting" }, words, input);
}

/** @param {Rules} rules */
export function setupForm(rules) {
  const seats = new Seats(rules);
  const houseRules = rules.house_rules.map((rule) => ({ rule, input: ruleInput(rule) }));
  const clock = el(
    "select",
    {},
    el("option", { value: "" }, "None"),
    ...CLOCKS.map((seconds) => el("option", { value: seconds }, duration(seconds))),
  );
  const listed = el("input", { type: "checkbox", role: "switch", class: "switch" });
  const more = el(
    "details",
    {},
    el("summary", {}, "House rules, clock and lobby"),
    ...houseRules.map(({ rule, input }) => setting(label(rule.name), rule.description, input)),
    setting("Turn clock", "A person’s turn is lost if it takes longer.", clock),
    setting("Public game", "Anyone in the lobby may watch or take an open seat.", listed),
  );
  const faults = el("div", { class: "faults", role: "alert" });

  /** By the paths that a problem's `errors` uses: each input, and how to word its fault. */
  const fields = () =>
    new Map([
      ...seats.rows.map((row, seat) => field(`players.${seat}.name`, row.name, nameFault)),
      ...houseRules.map(({ rule, input }) => field(`rules.${rule.name}`, input, () => range(rule))),
    ]);

  /** @param {unknown} error */
  function showFaults(error) {
    const found = Object.entries(error instanceof Problem ? error.errors : {});
    // Backwards, so that the focus ends on the first.
    for (const [path, [message]] of found.reverse()) {
      const known = fields().get(path);
      if (known) showFault(known.input, known.reword(message));
    }
    if (!form.querySelector(".fault")) fill(faults, explain(error));
  }

  const start = oneAtATime(async () => {
    fill(faults);
    clearFaults(form);
    savePreference("name", seats.rows[0].name.value.trim());
    const chosen = houseRules.map(({ rule, input }) => [
      rule.name,
      input.type === "checkbox" ? input.checked : numberIn(input),
    ]);
    await startGame({
      players: seats.rows.map((row) => row.player),
      rules: Object.fromEntries(chosen),
      turn_seconds: Number(clock.value) || null,
      public: listed.checked,
    }).catch(showFaults);
  });

  const form = el(
    "form",
    { class: "card setup", "aria-label": "New game", novalidate: true },
    el("h2", {}, "New game"),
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

/** @param {string} path @param {HTMLElement} input @param {(message: string) => string} reword */
function field(path, input, reword) {
  return /** @type {const} */ ([path, { input, reword }]);
}

/** @param {HouseRule} rule */
function range({ minimum, maximum, step }) {
  return `Choose a number from ${figure(minimum ?? 0)} to ${figure(maximum ?? 0)}, in steps of ${step}.`;
}

/**
 * NaN would be sent as null, which means the default. As text, it is refused by name.
 * @param {HTMLInputElement} input
 */
function numberIn(input) {
  return Number.isNaN(input.valueAsNumber) ? input.value : input.valueAsNumber;
}
