/** @import {Player, GameState} from "../game/state.js" */
import { liveTurn } from "../game/state.js";
import { el, fill } from "./dom.js";
import { count, formatPoints, label, nameOf } from "./format.js";

/** Shows each player's score. The rows are reused between draws, so that the bars can animate. */
export class Scoreboard {
  element = el("ol", { class: "scores", "aria-label": "Scores" });

  /** @param {GameState} state */
  constructor(state) {
    this.rows = state.players.map(({ seat }) => {
      const text = el("div", { class: "standing" });
      const bar = el("div", { class: "bar" }, el("i", { class: "risked" }), el("i"));
      const row = el("li", { "data-seat": seat }, text, bar);
      this.element.append(row);
      return { row, text };
    });
  }

  /**
   * @param {GameState} state
   * @param {number[]} mySeats The seats played on this device.
   * @param {number} atRisk
   */
  draw(state, mySeats, atRisk) {
    const { target } = state.setup.rules;
    for (const player of state.players) {
      const { row, text } = this.rows[player.seat];
      const onTurn = liveTurn(state)?.seat === player.seat;
      const won = state.result?.winner === player.seat;
      row.ariaCurrent = onTurn ? "true" : null;
      row.classList.toggle("out", player.out !== null || player.kind === "open");
      row.classList.toggle("won", won);
      row.style.setProperty("--banked", String(Math.min(1, player.score / target)));
      const reach = player.score + (onTurn ? atRisk : 0);
      row.style.setProperty("--reach", String(Math.min(1, reach / target)));
      fill(
        text,
        el("span", { class: "name" }, nameOf(player)),
        el("span", { class: "role" }, won ? "Winner" : role(player, mySeats)),
        el("strong", { class: "score" }, formatPoints(player.score)),
        el("span", { class: "unseen" }, ` of ${formatPoints(target)}`),
      );
    }
  }
}

/** @param {Player} player @param {number[]} mySeats */
function role(player, mySeats) {
  if (player.out) return player.out === "timed_out" ? "Out of time" : "Resigned";
  if (player.kind === "open") return "Waiting";
  if (player.greedOuts) return count(player.greedOuts, "greed out");
  if (player.level) return `${label(player.level)} AI`;
  if (!mySeats.includes(player.seat)) return "Player";
  return mySeats.length > 1 ? "This device" : "You";
}
