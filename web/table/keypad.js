// The controls for real dice: a key for each face, a field for a whole turn, and Undo.

/** @import {Face, Turn} from "../api/types.js" */
/** @import {Match} from "./match.js" */
import { FACES } from "../game/fairness.js";
import { liveTurn } from "../game/state.js";
import { die, faceName } from "../ui/dice.js";
import { control, el, enable, fill, oneAtATime } from "../ui/dom.js";
import { count, formatPoints } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { describeStep } from "../ui/narration.js";
import { playOrAsk } from "./questions.js";
import { describeCarry, stillNeeded } from "./selection.js";
import { wholeTurnForm } from "./whole-turn.js";

export class Keypad {
  /** @type {Face[]} The dice entered so far. They are sent as soon as the last one is tapped. */
  #faces = [];
  #carrying = false;
  #version = 0;
  #carry = control("C", "quiet carry", () => this.#toggleCarry());
  #bank = control("B", "mint", () => this.#bankPoints());
  #undo = control("U", "quiet undo", () => this.#takeBack());
  #hint;
  #keys;
  #choices;
  #wholeTurn;
  #panel;
  #match;

  /** @param {Match} match @param {() => void} askForHint */
  constructor(match, askForHint) {
    const { pips } = match.state.setup.rules;
    this.#match = match;
    this.#keys = (pips ? FACES.toReversed() : FACES).map((face, place) =>
      control(String(place + 1), "key", () => this.#add(face), die(face, pips)),
    );
    this.#hint = control("H", "quiet", askForHint, "Hint");
    this.#choices = el("div", { class: "choices" }, this.#carry, this.#bank, this.#hint);
    this.#wholeTurn = wholeTurnForm(match);
    this.#panel = el(
      "div",
      { class: "keypad" },
      el("div", { class: "faces", role: "group", "aria-label": "Enter a die" }, ...this.#keys),
      this.#choices,
      this.#wholeTurn.element,
    );
    this.elements = [this.#panel, this.#undo];
  }

  /** Whether the keypad takes the place of Roll and Bank, because there are no dice to choose. */
  get isOpen() {
    const { state, mySeats } = this.#match;
    if (!state.turn || !mySeats.includes(state.turn.seat)) return false;
    const { roll, taken } = state.turn;
    return !roll.length || (taken.length > 0 && liveTurn(state) !== null);
  }

  /** @param {number} position */
  remove(position) {
    if (this.#match.playableTurn) this.#show(this.#faces.toSpliced(position, 1));
  }

  /** Update the buttons. While a roll can be entered, return what the board should show. */
  draw() {
    const { state, turn, playableTurn, pending } = this.#match;
    if (this.#version !== state.last.version) this.#reset();
    const midTurn = Boolean(state.turn?.roll.length);
    this.#panel.hidden = !this.isOpen;
    this.#wholeTurn.element.hidden = midTurn;
    this.#choices.hidden = !midTurn && !turn?.carry;
    this.#bank.hidden = !midTurn;
    this.#carry.hidden = !turn?.carry;
    this.#carry.ariaPressed = String(this.#carrying);
    fill(this.#carry, turn?.carry && `Carry over ${formatPoints(turn.carry.points)}`);
    fill(this.#bank, `Bank ${formatPoints(state.turn?.points ?? 0)}`);
    for (const button of [...this.#keys, this.#carry, this.#hint])
      enable(button, playableTurn !== null);
    enable(this.#bank, Boolean(playableTurn?.can_bank));
    this.#wholeTurn.draw();

    const slip = this.#lastTapped;
    const step = slip
      ? ["the ", die(slip, state.setup.rules.pips)]
      : describeStep(state.step, state);
    fill(this.#undo, el("span", {}, ...(step.length ? ["Undo ", ...step] : ["Nothing to undo"])));
    enable(this.#undo, step.length > 0 && !pending);

    if (!turn || turn.roll) return null;
    return {
      entering: { faces: this.#faces, count: this.#needed },
      carried: this.#carrying ? turn.carry?.points : 0,
      prompt: this.#prompt(turn),
    };
  }

  get #needed() {
    const { turn } = this.#match;
    return (this.#carrying ? turn?.carry : turn)?.dice_left ?? FACES.length;
  }

  /** The latest die of a roll that is partly entered. */
  get #lastTapped() {
    return this.#match.turn && this.#faces.length < this.#needed ? this.#faces.at(-1) : undefined;
  }

  /** @param {Turn} turn */
  #prompt(turn) {
    const { state } = this.#match;
    const missing = this.#needed - this.#faces.length;
    if (!missing) return "Tap the wrong die to change it, or enter the whole roll again.";
    if (this.#faces.length)
      return `Enter ${count(missing, "more die", "more dice")}. Tap a wrong one to remove it.`;
    if (turn.carry && !this.#carrying) return describeCarry(turn.carry);
    const needed = stillNeeded(
      state,
      turn.seat,
      this.#carrying ? (turn.carry?.points ?? 0) : turn.points,
    );
    if (turn.phase === "roll" && !this.#carrying) {
      return `Roll and enter each die, or type the turn’s total. ${needed}`;
    }
    const forced =
      state.setup.rules.roll_hot_dice && turn.phase !== "roll" && missing === FACES.length;
    return `${forced ? "You must roll all" : "Roll"} ${count(missing, "die", "dice")}, then enter the roll. ${needed}`;
  }

  /** Start a new entry. A roll that has just been undone comes back, so that it can be mended. */
  #reset() {
    const { last, undone } = this.#match.state;
    const roll = last.type === "move_undone" && undone?.type === "dice_rolled" ? undone : null;
    this.#version = last.version;
    this.#faces = roll?.faces ?? [];
    this.#carrying = roll?.carriedOver ?? false;
  }

  /** @param {Face[]} faces */
  #show(faces) {
    this.#faces = faces;
    this.#match.refresh();
    const names = faces.map((face) => faceName(face, this.#match.state.setup.rules.pips));
    announce(`${faces.length} of ${this.#needed}: ${names.join(", ")}`);
  }

  #add = oneAtATime(async (/** @type {Face} */ face) => {
    this.#show(this.#faces.length < this.#needed ? [...this.#faces, face] : [face]);
    await this.#sendIfComplete();
  });

  #toggleCarry() {
    const partial = this.#lastTapped ? this.#faces : [];
    this.#carrying = !this.#carrying;
    this.#show(partial.length <= this.#needed ? partial : []);
    this.#sendIfComplete();
  }

  async #sendIfComplete() {
    if (this.#faces.length < this.#needed) return;
    const roll = { faces: this.#faces, carry_over: this.#carrying || undefined };
    await playOrAsk(this.#match, "roll", roll, 0);
  }

  #bankPoints() {
    playOrAsk(this.#match, "bank", {}, this.#match.turn?.points ?? 0);
  }

  #takeBack() {
    if (this.#lastTapped) this.remove(this.#faces.length - 1);
    else this.#match.undo();
  }
}
