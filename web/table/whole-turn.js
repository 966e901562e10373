/** @import {Match} from "./match.js" */
import { control, el, enable, oneAtATime } from "../ui/dom.js";
import { clearErrors, showError } from "../ui/form-errors.js";
import { formatPoints, pointsIn } from "../ui/format.js";
import { playOrAsk } from "./questions.js";
import { leastBank } from "./selection.js";

const STEP = 50;
const MOST = 100_000;

/**
 * Build the form that records a whole turn with real dice: its total, or a greed out.
 * @param {Match} match
 */
export function wholeTurnForm(match) {
  const total = el("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: "Turn total",
    "aria-label": "Turn total",
  });
  const greedOut = control("G", "danger", () => record(0), "Greed out");
  const row = el(
    "div",
    { class: "field-row" },
    total,
    el("button", { class: "mint" }, "Bank"),
    greedOut,
  );
  const element = el("form", { class: "whole-turn", "aria-label": "Whole turn" }, row);

  const record = oneAtATime(async (/** @type {number} */ points) => {
    const { version } = match.feed;
    const typed = total.value;
    clearErrors(element);
    total.value = "";
    await playOrAsk(match, "record", { points }, points);
    if (match.feed.version === version) total.value ||= typed;
  });

  element.onsubmit = (event) => {
    event.preventDefault();
    // A second tap on Bank finds the field empty, and is not a mistake.
    if (!total.value && !match.playableTurn) return;
    // A quick typist does not have to wait for the last turn's banner.
    match.pacer.skip();
    const turn = match.playableTurn;
    if (!turn) return;
    const [points, least] = [pointsIn(total.value), leastBank(match.state, turn.seat)];
    clearErrors(element);
    if (points % STEP !== 0) showError(total, `Type points in steps of ${STEP}.`);
    else if (points > MOST) showError(total, `Type at most ${formatPoints(MOST)} points.`);
    else if (points > 0 && points < least)
      showError(total, `You need ${formatPoints(least)} to bank.`);
    else record(points);
  };

  let drawn = match.state.last;

  function draw() {
    const { last } = match.state;
    enable(greedOut, match.playableTurn !== null);
    if (last === drawn) return;
    drawn = last;
    clearErrors(element);
    if (last.type === "dice_rolled" || last.type === "move_undone") total.value = "";
  }

  return { element, draw };
}
