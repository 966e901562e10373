/** @import {ScoreSheet} from "../api/types.js" */
/** @import {Viewpoint} from "../parts/board.js" */
/** @import {Match} from "./match.js" */
import { el, enable, fill } from "../parts/dom.js";
import { announce, clearNotice } from "../parts/notices.js";
import { count, figure } from "../parts/words.js";
import { prospect, scoringPositions } from "./choice.js";
import { HintPanel } from "./hint.js";
import { promptFor } from "./prompt.js";

/** @param {string} key @param {string} style @param {() => void} action @param {string} text */
function control(key, style, action, text) {
  const button = el("button", { class: style, "aria-keyshortcuts": key }, text);
  button.onclick = () => button.ariaDisabled === "true" || action();
  return button;
}

/** Choosing dice, and the buttons that act on them. */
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
    const turn = this.#match.offer;
    if (!turn || !scoringPositions(turn).includes(position)) return;
    const others = this.#chosen.filter((other) => other !== position);
    this.#choose(others.length < this.#chosen.length ? others : [...others, position]);
  }

  /**
   * Brings the buttons up to date, and says what the board should show.
   * @returns {Viewpoint}
   */
  draw() {
    const { turn, offer, pending, scene, mine, pacer } = this.#match;
    const rolledAt = scene.turn?.rolledAt ?? 0;
    if (rolledAt !== this.#chosenFrom) [this.#chosen, this.#chosenFrom] = [[], rolledAt];
    const next = turn && prospect(turn, this.#chosen);

    this.element.hidden = scene.status !== "playing";
    const watching = mine.every((seat) => scene.players[seat].out);
    for (const element of [this.#main, this.#all, this.#hint]) element.hidden = watching;
    const dice = next && count(next.diceLeft, "die", "dice");
    fill(this.#roll, !next ? "Roll" : next.hot ? "Hot roll!" : `Roll ${dice}`);
    fill(this.#bank, next?.total ? `Bank ${figure(next.total)}` : "Bank");
    this.#roll.ariaBusy = String(turn !== null && pending === "roll");
    this.#bank.ariaBusy = String(turn !== null && pending === "bank");
    this.#roll.classList.toggle("hot", next?.hot ?? false);
    enable(this.#roll, Boolean(offer && next));
    enable(this.#bank, Boolean(offer && next?.canBank));
    enable(this.#all, Boolean(offer?.roll));
    enable(this.#hint, offer !== null && offer.phase !== "roll");
    enable(this.#skip, pacer.canSkip);
    this.#hints.draw();

    if (!turn) {
      const idle = watching && scene.status === "playing" && "You are watching.";
      return { mine, prompt: [pacer.isHurrying ? "Catching up with the game…" : idle] };
    }
    return {
      mine,
      choosing: turn.roll && { chosen: this.#chosen, scoring: scoringPositions(turn) },
      worth: next?.worth,
      prompt: [
        pending ? "Waiting for the server…" : promptFor(scene, turn, this.#chosen, this.#sheet),
      ],
    };
  }

  #chooseAll() {
    this.#choose(this.#match.offer?.options[0]?.positions ?? []);
  }

  /** @param {number[]} positions */
  #choose(positions) {
    this.#chosen = positions;
    this.#match.refresh();
    const { scene, offer } = this.#match;
    if (offer) announce(promptFor(scene, offer, positions, this.#sheet));
  }

  /** @param {"roll" | "bank"} action */
  #play(action) {
    clearNotice();
    this.#match.play(action, this.#match.offer?.roll ? this.#chosen : undefined);
  }
}
