/** @import {Face} from "../api/types.js" */
import { el } from "./dom.js";

/** @type {Record<Face, [symbol: string, spoken: string, pips: string]>} */
const LOOKS = {
  dollar: ["$", "dollar", "6"],
  g: ["G", "G", "5"],
  r: ["R", "R", "4"],
  e_green: ["E", "green E", "3"],
  e_blue: ["E", "blue E", "2"],
  d: ["D", "D", "1"],
};

/** @param {Face} face @param {boolean | undefined} pips Whether the dice are ordinary ones. */
export function faceName(face, pips) {
  const [, spoken, number] = LOOKS[face];
  return pips ? number : spoken;
}

/** @param {Face} face @param {boolean | undefined} pips */
export function die(face, pips) {
  const [symbol, , number] = LOOKS[face];
  return el(
    "span",
    { class: "die", "data-face": face, "data-pips": pips ? number : null },
    el("span", { class: "face", "data-symbol": symbol, "aria-hidden": "true" }),
    el("span", { class: "unseen" }, `${faceName(face, pips)} `),
  );
}

/** @param {Face[]} faces @param {boolean | undefined} pips */
export function dice(faces, pips) {
  return el("span", { class: "dice" }, ...faces.map((face) => die(face, pips)));
}
