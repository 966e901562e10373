/** @import {Move, ScoreSheet} from "../api/types.js" */
/** @import {Match} from "./match.js" */
import { control, el, enable, fill } from "../ui/dom.js";
import { count, formatPoints } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { previewMove, promptFor, scoringPositions } from "./selection.js";

/**
 * @typedef {Pick<Match, "state" | "turn" | "playableTurn" | "pending"> & {refresh: () => void}} Table
 *   A live game, or a position that is set up for practice.
 * @typedef {(action: "roll" | "bank", move: Move, pointsBanked: number) => void} OnMove
 */

/** Tracks which dice are selected, and draws the buttons that act on them. */
export class Chooser {
  #roll = control("R", "gold big", () => this.#onMove("roll", this.#move, 0), "Roll");
  #bank = control("B", "mint big", () => this.#bankPoints(), "Bank");
  #carry = control("C", "mint big carry", () => this.#onMove("roll", { carry_over: true }, 0));
  moves = el("div", { class: "main-moves" }, this.#roll, this.#bank, this.#carry);
  keepAll = control("A", "quiet", () => this.#chooseAll(), "Keep all");
  /** @type {number[]} */
  #chosen = [];
  #chosenFrom = 0;
  #table;
  #sheet;
  #onMove;

  /** @param {Table} table @param {ScoreSheet} sheet @param {OnMove} onMove */
  constructor(table, sheet, onMove) {
    this.#table = table;
    this.#sheet = sheet;
    this.#onMove = onMove;
  }

  /** @param {number} position A die in the tray. */
  tap(position) {
    const turn = this.#table.playableTurn;
    if (!turn || !scoringPositions(turn).includes(position)) return;
    const others = this.#chosen.filter((other) => other !== position);
    this.choose(others.length < this.#chosen.length ? others : [...others, position]);
  }

  /** @param {number[]} positions */
  choose(positions) {
    this.#chosen = positions;
    this.#table.refresh();
    const { state, playableTurn } = this.#table;
    if (playableTurn) announce(promptFor(state, playableTurn, positions, this.#sheet));
  }

  /** Update the buttons. On this device's turn, return what the board should show. */
  draw() {
    const { turn, playableTurn, pending, state } = this.#table;
    const rolledAt = state.turn?.rolledAt ?? 0;
    if (rolledAt !== this.#chosenFrom) [this.#chosen, this.#chosenFrom] = [[], rolledAt];
    const next = turn && previewMove(turn, this.#chosen);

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
    enable(this.keepAll, Boolean(playableTurn?.roll));

    if (!turn) return null;
    return {
      choosing: turn.roll && { chosen: this.#chosen, scoring: scoringPositions(turn) },
      worth: next?.worth,
      prompt: [promptFor(state, turn, this.#chosen, this.#sheet)],
    };
  }

  get #move() {
    return { set_aside: this.#table.playableTurn?.roll ? this.#chosen : undefined };
  }

  #chooseAll() {
    this.choose(this.#table.playableTurn?.options[0]?.positions ?? []);
  }

  #bankPoints() {
    const turn = this.#table.playableTurn;
    this.#onMove("bank", this.#move, (turn && previewMove(turn, this.#chosen)?.total) ?? 0);
  }
}
