/** @import {Match} from "./match.js" */
import { getHint } from "../api/routes.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { describePlay, formatPercent } from "../ui/format.js";
import { notify } from "../ui/messages.js";

const MOVES_SHOWN = 3;

/** Shows the best moves until the next event. It covers the banner, so nothing has to move. */
export class HintPanel {
  element = el("div", { class: "hint", role: "status" });
  #version = 0;
  #match;

  /** @param {Match} match @param {(positions: number[]) => void} choose */
  constructor(match, choose) {
    this.#match = match;
    this.ask = oneAtATime(() => this.#show(choose).catch(notify));
  }

  draw() {
    if (this.#version !== this.#match.state.last.version) fill(this.element);
  }

  /** @param {(positions: number[]) => void} choose */
  async #show(choose) {
    const { version, exact, moves } = await getHint(this.#match.id);
    const turn = this.#match.playableTurn;
    if (!turn || version !== this.#match.state.last.version) return;
    this.#version = version;
    const { pips } = this.#match.state.setup.rules;
    const rows = moves
      .slice(0, MOVES_SHOWN)
      .map((play) =>
        el(
          "li",
          {},
          el("span", {}, ...describePlay(play, turn.roll, pips)),
          " ",
          el("strong", {}, formatPercent(play.win_probability)),
        ),
      );
    const heading = exact ? "Chance of winning" : "Estimated chance of winning";
    fill(this.element, el("p", { class: "caption" }, heading), el("ol", {}, ...rows));
    if (moves[0].set_aside) choose(moves[0].set_aside);
    this.element.scrollIntoView({ block: "nearest" });
  }
}
