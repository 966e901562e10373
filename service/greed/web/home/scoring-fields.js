// A field for each entry of a scoring table. The server validates the values.

/** @import {Explanation} from "../api/types.js" */
import { FACES } from "../game/fairness.js";
import { dice, die, faceName } from "../ui/dice.js";
import { el, fill } from "../ui/dom.js";
import { field } from "../ui/form-errors.js";
import { numberIn } from "./house-rules.js";

const SIZES = ["Three", "Four", "Five", "Six"];

/** @param {Explanation} start */
export function scoringFields({ rules, combinations, max_points: max, step }) {
  /** @param {number} value */
  const entry = (value) =>
    el("input", { type: "number", value, min: 0, max, step, inputmode: "numeric" });
  const alike = FACES.map((face) => ({ face, inputs: rules.scoring.alike[face].map(entry) }));
  const sixes = combinations.map(({ field, points }) => ({ field, input: entry(points) }));
  const element = el("div", { class: "entries" });

  /** Draw and label the fields, keeping their values. @param {Explanation} words */
  function draw({ rules: { pips }, combinations }) {
    const rows = alike.map(({ face, inputs }) => {
      for (const [size, input] of inputs.entries()) {
        input.ariaLabel = `${SIZES[size]} ${faceName(face, pips)}${pips ? "s" : ""}`;
      }
      return el("div", { class: "field-row" }, die(face, pips), ...inputs);
    });
    const settings = combinations.map(({ name, faces }, index) => {
      const { input } = sixes[index];
      input.ariaLabel = name;
      const example = el("span", { class: "small" }, dice(faces, pips));
      return el("label", { class: "setting" }, el("span", {}, name, example), input);
    });
    const sizes = SIZES.map((size) => el("span", {}, size));
    fill(
      element,
      el("h3", {}, "Matching dice"),
      el("div", { class: "field-row small", "aria-hidden": "true" }, el("span"), ...sizes),
      ...(pips ? rows.reverse() : rows),
      el("h3", {}, "All six dice"),
      el("p", { class: "small" }, "0 turns a combination off."),
      ...settings,
    );
  }

  /** @param {string} path @param {HTMLInputElement} input */
  const named = (path, input) =>
    field(
      `rules.scoring.${path}`,
      input,
      (reason) =>
        `${input.ariaLabel}: ${Number.isInteger(input.valueAsNumber) ? reason : "Type a whole number."}`,
    );
  const fields = [
    ...alike.flatMap(({ face, inputs }) =>
      inputs.map((input, size) => named(`alike.${face}.${size}`, input)),
    ),
    ...sixes.map(({ field, input }) => named(field, input)),
  ];

  const read = () => ({
    alike: Object.fromEntries(alike.map(({ face, inputs }) => [face, inputs.map(numberIn)])),
    ...Object.fromEntries(sixes.map(({ field, input }) => [field, numberIn(input)])),
  });

  return { element, fields, draw, read };
}
