// A field for each entry of a scoring table. The server validates the values.

/** @import {Combination, Explanation} from "../api/types.js" */
import { FACES } from "../game/fairness.js";
import { dice, die, faceName } from "../ui/dice.js";
import { el, fill } from "../ui/dom.js";
import { field } from "../ui/form-errors.js";
import { numberIn } from "./house-rules.js";

const SIZES = ["Three", "Four", "Five", "Six"];

/** @param {Explanation} start */
export function scoringFields(start) {
  const { max_points: max, step } = start;
  const entry = () => el("input", { type: "number", min: 0, max, step, inputmode: "numeric" });
  const alike = FACES.map((face) => ({ face, inputs: SIZES.map(entry) }));
  const named = new Map(
    [...start.combinations, ...start.straights].map(({ field }) => [field, entry()]),
  );
  const matching = el("div", { class: "entries" });
  const others = el("div", { class: "entries" });

  /** @param {Explanation} table */
  function write({ rules, combinations, straights }) {
    for (const { face, inputs } of alike) {
      for (const [size, input] of inputs.entries())
        input.valueAsNumber = rules.scoring.alike[face][size];
    }
    for (const { field, points } of [...combinations, ...straights])
      inputFor(field).valueAsNumber = points;
  }

  /** @param {string} name */
  const inputFor = (name) => /** @type {HTMLInputElement} */ (named.get(name));

  /** Draw and label the fields, keeping their values. @param {Explanation} words */
  function draw({ rules: { pips }, combinations, straights }) {
    const rows = alike.map(({ face, inputs }) => {
      for (const [size, input] of inputs.entries()) {
        input.ariaLabel = `${SIZES[size]} ${faceName(face, pips)}${pips ? "s" : ""}`;
      }
      return el("div", { class: "field-row" }, die(face, pips), ...inputs);
    });
    /** @param {Combination} combination */
    function row({ field, name, faces }) {
      const input = inputFor(field);
      input.ariaLabel = name;
      const example = el("span", { class: "small" }, dice(faces, pips));
      return el("label", { class: "setting" }, el("span", {}, name, example), input);
    }
    const sizes = SIZES.map((size) => el("span", {}, size));
    fill(
      matching,
      el("div", { class: "field-row small", "aria-hidden": "true" }, el("span"), ...sizes),
      ...(pips ? rows.reverse() : rows),
      el("p", { class: "small" }, "If one die fewer would score more, a value is raised to match."),
    );
    fill(
      others,
      ...[...combinations, ...straights].map(row),
      el("p", { class: "small" }, "0 turns a combination off."),
    );
  }

  /** @param {string} path @param {HTMLInputElement} input */
  const fieldAt = (path, input) =>
    field(
      `rules.scoring.${path}`,
      input,
      (reason) =>
        `${input.ariaLabel}: ${Number.isInteger(input.valueAsNumber) ? reason : "Type a whole number."}`,
    );
  const fields = [
    ...alike.flatMap(({ face, inputs }) =>
      inputs.map((input, size) => fieldAt(`alike.${face}.${size}`, input)),
    ),
    ...[...named].map(([name, input]) => fieldAt(name, input)),
  ];

  const read = () => ({
    alike: Object.fromEntries(alike.map(({ face, inputs }) => [face, inputs.map(numberIn)])),
    ...Object.fromEntries([...named].map(([name, input]) => [name, numberIn(input)])),
  });

  return { matching, others, fields, draw, write, read };
}
