/** @import {Match} from "./match.js" */
import { getHint } from "../api/routes.js";
import { AdvicePanel } from "../ui/advice.js";
import { oneAtATime } from "../ui/dom.js";
import { notify } from "../ui/messages.js";

const MOVES_SHOWN = 3;

/** Shows the best moves until the next event. */
export class HintPanel {
  #panel = new AdvicePanel();
  element = this.#panel.element;
  #version = 0;
  #match;

  /** @param {Match} match @param {(positions: number[]) => void} choose */
  constructor(match, choose) {
    this.#match = match;
    this.ask = oneAtATime(() => this.#show(choose).catch(notify));
  }

  draw() {
    if (this.#version !== this.#match.state.last.version) this.#panel.clear();
  }

  /** @param {(positions: number[]) => void} choose */
  async #show(choose) {
    const { version, exact, moves } = await getHint(this.#match.id);
    const turn = this.#match.playableTurn;
    if (!turn || version !== this.#match.state.last.version) return;
    this.#version = version;
    const { pips } = this.#match.state.setup.rules;
    this.#panel.rank(moves.slice(0, MOVES_SHOWN), exact, turn.roll, pips);
    if (moves[0].set_aside) choose(moves[0].set_aside);
    this.element.firstElementChild?.scrollIntoView({ block: "nearest" });
  }
}
