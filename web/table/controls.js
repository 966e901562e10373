/** @import {ScoreSheet} from "../api/types.js" */
/** @import {LiveView} from "../ui/board.js" */
/** @import {Match} from "./match.js" */
import { control, el, enable } from "../ui/dom.js";
import { Chooser } from "./chooser.js";
import { HintPanel } from "./hint.js";
import { Keypad } from "./keypad.js";
import { closeStaleQuestion, playOrAsk } from "./questions.js";

/** The buttons of a live game: its moves, the hint, and the keypad for real dice. */
export class Controls {
  #hint = control("H", "quiet", () => this.hints.ask(), "Hint");
  #skip = control("S", "quiet", () => this.#match.pacer.skip(), "Skip ahead");
  #aids;
  #chooser;
  #keypad;
  #match;

  /** @param {Match} match @param {ScoreSheet} sheet */
  constructor(match, sheet) {
    this.#match = match;
    this.#chooser = new Chooser(match, sheet, (...move) => this.#play(...move));
    this.hints = new HintPanel(match, (positions) => this.#chooser.choose(positions));
    this.#keypad = match.state.setup.real_dice ? new Keypad(match, this.hints.ask) : null;
    this.#aids = el("div", { class: "aids" }, this.#chooser.keepAll, this.#hint, this.#skip);
    this.element = el(
      "div",
      { class: "dock" },
      this.#chooser.moves,
      this.#aids,
      ...(this.#keypad?.elements ?? []),
    );
  }

  /** @param {number} position A die in the tray. */
  tap(position) {
    if (this.#keypad?.isOpen) this.#keypad.remove(position);
    else this.#chooser.tap(position);
  }

  /**
   * Update the buttons, and return what the board should show.
   * @returns {LiveView}
   */
  draw() {
    const { playableTurn, pending, state, mySeats, pacer } = this.#match;
    const watching = mySeats.every((seat) => state.players[seat].out);
    this.element.hidden = state.status !== "playing" || (watching && this.#keypad !== null);
    this.#aids.hidden = this.#keypad?.isOpen ?? false;
    this.#chooser.moves.hidden = watching || this.#aids.hidden;
    for (const element of [this.#chooser.keepAll, this.#hint]) element.hidden = watching;
    enable(
      this.#hint,
      Boolean(playableTurn && (playableTurn.phase !== "roll" || playableTurn.carry)),
    );
    enable(this.#skip, pacer.canSkip);
    this.hints.draw();
    closeStaleQuestion(state);
    const choice = this.#chooser.draw();
    const entry = this.#keypad?.draw();

    if (!choice) {
      const idle = watching && state.status === "playing" && "You are watching.";
      return { mySeats, prompt: [pacer.isHurrying ? "Catching up with the game…" : idle] };
    }
    return {
      mySeats,
      choosing: choice.choosing,
      entering: entry?.entering,
      worth: entry?.carried ?? choice.worth,
      prompt: pending ? ["Waiting for the server…"] : entry ? [entry.prompt] : choice.prompt,
    };
  }

  /** @type {import("./chooser.js").OnMove} */
  #play(action, move, points) {
    // With real dice, Roll only sets the dice aside. The keypad then opens for the next roll.
    if (this.#keypad && action === "roll")
      playOrAsk(this.#match, "set-aside", { positions: move.set_aside }, 0);
    else playOrAsk(this.#match, action, move, points);
  }
}
