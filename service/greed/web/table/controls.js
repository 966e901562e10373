/** @import {ScoreSheet} from "../api/types.js" */
/** @import {LiveView} from "../ui/board.js" */
/** @import {Match} from "./match.js" */
import { control, el, enable, fill } from "../ui/dom.js";
import { count, formatPoints } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { HintPanel } from "./hint.js";
import { Keypad } from "./keypad.js";
import { playOrAsk } from "./last-entry.js";
import { previewMove, promptFor, scoringPositions } from "./selection.js";

/** Tracks which dice are selected, and draws the buttons that act on them. */
export class Controls {
  #roll = control("R", "gold big", () => this.#rollOn(), "Roll");
  #bank = control("B", "mint big", () => this.#bankPoints(), "Bank");
  #carry = control("C", "mint big carry", () => this.#match.play("roll", { carry_over: true }));
  #all = control("A", "quiet", () => this.#chooseAll(), "Keep all");
  #hint = control("H", "quiet", () => this.hints.ask(), "Hint");
  #skip = control("S", "quiet", () => this.#match.pacer.skip(), "Skip ahead");
  #main = el("div", { class: "main-moves" }, this.#roll, this.#bank, this.#carry);
  #aids = el("div", { class: "aids" }, this.#all, this.#hint, this.#skip);
  /** @type {number[]} */
  #chosen = [];
  #chosenFrom = 0;
  #keypad;
  #match;
  #sheet;

  /** @param {Match} match @param {ScoreSheet} sheet */
  constructor(match, sheet) {
    this.#sheet = sheet;
    this.#match = match;
    this.hints = new HintPanel(match, (positions) => this.#choose(positions));
    this.#keypad = match.state.setup.real_dice ? new Keypad(match, this.hints.ask) : null;
    this.element = el(
      "div",
      { class: "dock" },
      this.#main,
      this.#aids,
      ...(this.#keypad?.elements ?? []),
    );
  }

  /** @param {number} position A die in the tray. */
  tap(position) {
    if (this.#keypad?.isOpen) return this.#keypad.remove(position);
    const turn = this.#match.playableTurn;
    if (!turn || !scoringPositions(turn).includes(position)) return;
    const others = this.#chosen.filter((other) => other !== position);
    this.#choose(others.length < this.#chosen.length ? others : [...others, position]);
  }

  /**
   * Update the buttons, and return what the board should show.
   * @returns {LiveView}
   */
  draw() {
    const { turn, playableTurn, pending, state, mySeats, pacer } = this.#match;
    const rolledAt = state.turn?.rolledAt ?? 0;
    if (rolledAt !== this.#chosenFrom) [this.#chosen, this.#chosenFrom] = [[], rolledAt];
    const next = turn && previewMove(turn, this.#chosen);

    const watching = mySeats.every((seat) => state.players[seat].out);
    this.element.hidden = state.status !== "playing" || (watching && this.#keypad !== null);
    this.#aids.hidden = this.#keypad?.isOpen ?? false;
    this.#main.hidden = watching || this.#aids.hidden;
    for (const element of [this.#all, this.#hint]) element.hidden = watching;
    const dice = next && count(next.diceLeft, "die", "dice");
    fill(this.#roll, !next ? "Roll" : next.hot ? "Hot roll!" : `Roll ${dice}`);
    fill(this.#bank, next?.total ? `Bank ${formatPoints(next.total)}` : "Bank");
    fill(this.#carry, turn?.carry && `Carry over ${formatPoints(turn.carry.points)}`);
    this.#bank.hidden = Boolean(turn?.carry);
    this.#carry.hidden = !turn?.carry;
    this.#roll.ariaBusy = String(turn !== null && (pending === "roll" || pending === "set-aside"));
    this.#bank.ariaBusy = String(turn !== null && pending === "bank");
    this.#roll.classList.toggle("hot", next?.hot ?? false);
    enable(this.#roll, Boolean(playableTurn && next));
    enable(this.#bank, Boolean(playableTurn && next?.canBank));
    enable(this.#carry, playableTurn !== null);
    enable(this.#all, Boolean(playableTurn?.roll));
    enable(
      this.#hint,
      Boolean(playableTurn && (playableTurn.phase !== "roll" || playableTurn.carry)),
    );
    enable(this.#skip, pacer.canSkip);
    this.hints.draw();
    const entry = this.#keypad?.draw();

    if (!turn) {
      const idle = watching && state.status === "playing" && "You are watching.";
      return { mySeats, prompt: [pacer.isHurrying ? "Catching up with the game…" : idle] };
    }
    const prompt = entry?.prompt ?? promptFor(state, turn, this.#chosen, this.#sheet);
    return {
      mySeats,
      choosing: turn.roll && { chosen: this.#chosen, scoring: scoringPositions(turn) },
      entering: entry?.entering,
      worth: entry?.carried ?? next?.worth,
      prompt: [pending ? "Waiting for the server…" : prompt],
    };
  }

  #chooseAll() {
    this.#choose(this.#match.playableTurn?.options[0]?.positions ?? []);
  }

  /** @param {number[]} positions */
  #choose(positions) {
    this.#chosen = positions;
    this.#match.refresh();
    const { state, playableTurn } = this.#match;
    if (playableTurn) announce(promptFor(state, playableTurn, positions, this.#sheet));
  }

  get #setAside() {
    return this.#match.playableTurn?.roll ? this.#chosen : undefined;
  }

  /** With real dice, this only sets the dice aside. The keypad then opens for the next roll. */
  #rollOn() {
    if (this.#keypad) this.#match.play("set-aside", { positions: this.#chosen });
    else this.#match.play("roll", { set_aside: this.#setAside });
  }

  #bankPoints() {
    const turn = this.#match.playableTurn;
    const points = (turn && previewMove(turn, this.#chosen)?.total) ?? 0;
    playOrAsk(this.#match, "bank", { set_aside: this.#setAside }, points);
  }
}
