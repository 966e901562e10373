/** @import {Face} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { FACES } from "../game/fairness.js";
import { die, faceName } from "./dice.js";
import { el, enable, fill } from "./dom.js";

/**
 * @typedef {{chosen: number[], scoring: number[]}} Choosing Positions in the roll.
 * @typedef {{faces: Face[], count: number}} Entering The real dice that are entered so far.
 */

/**
 * Draws the rolled dice, or the real dice that a player is entering. New elements play the rolling
 * animation, so they are created only when the dice change.
 */
export class Tray {
  element = el("div", { class: "tray", role: "group", "aria-label": "Dice", tabindex: -1 });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #shown = "";
  #onTap;

  /** @param {(position: number) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
  }

  /** @param {GameState} state @param {Choosing | null} choosing @param {Entering | null} entering */
  draw({ turn, result, setup }, choosing, entering) {
    const rolled = result ? null : turn;
    const wanted = JSON.stringify(entering ?? rolled?.rolledAt ?? 0);
    if (wanted !== this.#shown) {
      const { pips } = setup.rules;
      const hadFocus = this.element.contains(document.activeElement);
      this.#shown = wanted;
      this.element.classList.toggle("real", Boolean(setup.real_dice));
      if (entering) this.#layEntered(entering, pips);
      else this.#layRolled(rolled?.roll ?? [], pips);
      if (hadFocus) this.element.focus({ preventScroll: true });
    }
    for (const [position, button] of this.#buttons.entries()) {
      const scoring = choosing?.scoring.includes(position) ?? false;
      button.ariaPressed = String((choosing?.chosen ?? turn?.taken ?? []).includes(position));
      button.classList.toggle("idle", choosing !== null && !scoring);
      button.tabIndex = choosing ? 0 : -1;
      enable(button, scoring);
    }
  }

  /** @param {Face[]} roll @param {boolean | undefined} pips */
  #layRolled(roll, pips) {
    this.#buttons = roll.map((face, position) =>
      el(
        "button",
        { "aria-keyshortcuts": position + 1, onclick: () => this.#onTap(position) },
        die(face, pips),
        el("span", { class: "digit", "aria-hidden": "true" }, String(position + 1)),
      ),
    );
    const resting = () =>
      FACES.map((face) => el("span", { class: "resting", "aria-hidden": "true" }, die(face, pips)));
    fill(this.element, ...(this.#buttons.length ? this.#buttons : resting()));
  }

  /** @param {Entering} entering @param {boolean | undefined} pips */
  #layEntered({ faces, count }, pips) {
    this.#buttons = [];
    const entered = faces.map((face, position) =>
      el(
        "button",
        {
          class: "entered",
          "aria-label": `Remove ${faceName(face, pips)}`,
          "aria-keyshortcuts": position === faces.length - 1 && "Backspace",
          onclick: () => this.#onTap(position),
        },
        die(face, pips),
      ),
    );
    const gaps = Array.from({ length: count - faces.length }, () => el("span", { class: "gap" }));
    fill(this.element, ...entered, ...gaps);
  }
}
