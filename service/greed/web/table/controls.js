/** @import {ScoreSheet} from "../api/types.js" */
/** @import {LiveView} from "../ui/board.js" */
/** @import {Match} from "./match.js" */
import { el, enable, fill } from "../ui/dom.js";
import { count, formatPoints } from "../ui/format.js";
import { announce, clearNotice } from "../ui/messages.js";
import { HintPanel } from "./hint.js";
import { previewMove, promptFor, scoringPositions } from "./selection.js";

/** @param {string} key @param {string} style @param {() => void} action @param {string} text */
function control(key, style, action, text) {
  const button = el("button", { class: style, "aria-keyshortcuts": key }, text);
  button.onclick = () => button.ariaDisabled === "true" || action();
  return button;
}

/** Tracks which dice are selected, and draws the buttons that act on them. */
export class Controls {
  #roll = control("R", "gold big", () => this.#play("roll"), "Roll");
  #bank = control("B", "mint big", () => this.#play("bank"), "Bank");
  #all = control("A", "quiet", () => this.#chooseAll(), "Keep all");
  #hint = control("H", "quiet", () => this.#hints.ask(), "Hint");
  #skip = control("S", "quiet", () => this.#match.pacer.skip(), "Skip ahead");
  #main = el("div", { class: "main-moves" }, this.#roll, this.#bank);
  /** @type {number[]} */
  #chosen = [];
  #chosenFrom = 0;
  #hints;
  #match;
  #sheet;

  /** @param {Match} match @param {ScoreSheet} sheet */
  constructor(match, sheet) {
    this.#sheet = sheet;
    this.#match = match;
    this.#hints = new HintPanel(match, (positions) => this.#choose(positions));
    const aids = el("div", { class: "aids" }, this.#all, this.#hint, this.#skip);
    const dock = el("div", { class: "dock" }, this.#main, aids);
    this.element = el("div", { class: "controls" }, dock, this.#hints.element);
  }

  /** @param {number} position */
  tap(position) {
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

    this.element.hidden = state.status !== "playing";
    const watching = mySeats.every((seat) => state.players[seat].out);
    for (const element of [this.#main, this.#all, this.#hint]) element.hidden = watching;
    const dice = next && count(next.diceLeft, "die", "dice");
    fill(this.#roll, !next ? "Roll" : next.hot ? "Hot roll!" : `Roll ${dice}`);
    fill(this.#bank, next?.total ? `Bank ${formatPoints(next.total)}` : "Bank");
    this.#roll.ariaBusy = String(turn !== null && pending === "roll");
    this.#bank.ariaBusy = String(turn !== null && pending === "bank");
    this.#roll.classList.toggle("hot", next?.hot ?? false);
    enable(this.#roll, Boolean(playableTurn && next));
    enable(this.#bank, Boolean(playableTurn && next?.canBank));
    enable(this.#all, Boolean(playableTurn?.roll));
    enable(this.#hint, playableTurn !== null && playableTurn.phase !== "roll");
    enable(this.#skip, pacer.canSkip);
    this.#hints.draw();

    if (!turn) {
      const idle = watching && state.status === "playing" && "You are watching.";
      return { mySeats, prompt: [pacer.isHurrying ? "Catching up with the game…" : idle] };
    }
    return {
      mySeats,
      choosing: turn.roll && { chosen: this.#chosen, scoring: scoringPositions(turn) },
      worth: next?.worth,
      prompt: [
        pending ? "Waiting for the server…" : promptFor(state, turn, this.#chosen, this.#sheet),
      ],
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

  /** @param {"roll" | "bank"} action */
  #play(action) {
    clearNotice();
    this.#match.play(action, this.#match.playableTurn?.roll ? this.#chosen : undefined);
  }
}
