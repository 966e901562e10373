/** @import {GameState} from "../game/state.js" */
import { FACES } from "../game/fairness.js";
import { die } from "./dice.js";
import { el, enable, fill } from "./dom.js";

/** @typedef {{chosen: number[], scoring: number[]}} Choosing Positions in the roll. */

/**
 * Draws the rolled dice. New elements play the rolling animation, so they are created only once for
 * each roll.
 */
export class Tray {
  element = el("div", { class: "tray", role: "group", "aria-label": "Dice", tabindex: -1 });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #rolledAt = -1;
  #onTap;

  /** @param {(position: number) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
  }

  /** @param {GameState} state @param {Choosing | null} choosing */
  draw({ turn, result, setup }, choosing) {
    const rolled = result ? null : turn;
    if ((rolled?.rolledAt ?? 0) !== this.#rolledAt) this.#lay(rolled, setup.rules.pips);
    for (const [position, button] of this.#buttons.entries()) {
      const scoring = choosing?.scoring.includes(position) ?? false;
      button.ariaPressed = String((choosing?.chosen ?? turn?.taken ?? []).includes(position));
      button.classList.toggle("idle", choosing !== null && !scoring);
      button.tabIndex = choosing ? 0 : -1;
      enable(button, scoring);
    }
  }

  /** @param {GameState["turn"]} turn @param {boolean | undefined} pips */
  #lay(turn, pips) {
    const hadFocus = this.element.contains(document.activeElement);
    this.#rolledAt = turn?.rolledAt ?? 0;
    this.#buttons = (turn?.roll ?? []).map((face, position) =>
      el(
        "button",
        { "aria-keyshortcuts": position + 1, onclick: () => this.#onTap(position) },
        die(face, pips),
        el("kbd", { "aria-hidden": "true" }, String(position + 1)),
      ),
    );
    const resting = () =>
      FACES.map((face) => el("span", { class: "resting", "aria-hidden": "true" }, die(face, pips)));
    fill(this.element, ...(this.#buttons.length ? this.#buttons : resting()));
    if (hadFocus) this.element.focus({ preventScroll: true });
  }
}
