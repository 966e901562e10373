/** @import {SeatFields} from "./seat-fields.js" */
import { el, fill, folded } from "../ui/dom.js";
import { clearErrors, field } from "../ui/form-errors.js";
import { pointsIn } from "../ui/format.js";
import { setting } from "./house-rules.js";

/**
 * Return the total in a field. Other text gives -1, so that the server's error names the field.
 * @param {HTMLInputElement} input
 */
function totalIn(input) {
  const total = pointsIn(input.value.trim() || "0");
  return Number.isNaN(total) ? -1 : total;
}

/**
 * Build the fields that take over a game begun on paper: each player's total, and who is next.
 * @param {SeatFields} seats
 */
export function startFields(seats) {
  const list = el("div");
  const next = el("select");
  const element = folded(
    "Take over a game from its totals",
    list,
    setting("Next to play", "", next),
  );
  let rows = seats.rows;

  function draw() {
    const chosen = rows[next.selectedIndex];
    rows = [...seats.rows];
    clearErrors(list);
    fill(
      list,
      ...rows.map(({ title, total }) =>
        el("label", { class: "setting" }, el("span", {}, el("bdi", {}, title), "’s total"), total),
      ),
    );
    fill(next, ...rows.map((row) => el("option", { selected: row === chosen }, row.title)));
  }

  function read() {
    const [scores, seat] = [rows.map(({ total }) => totalIn(total)), next.selectedIndex];
    return seat || scores.some(Boolean) ? { scores, seat } : undefined;
  }

  const fields = () =>
    rows.map(({ total }, seat) =>
      field(`start.scores.${seat}`, total, () => "Type a total below the target, in steps of 50."),
    );

  seats.addEventListener("change", draw);
  draw();
  return { element, read, fields };
}
