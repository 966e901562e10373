/** @import {Player, Scene} from "../game/scene.js" */
import { liveTurn } from "../game/scene.js";
import { el, fill } from "./dom.js";
import { figure, label, nameOf } from "./words.js";

/** Each player's total on its way to the target. The rows persist, so that their bars can slide. */
export class Scoreboard {
  element = el("ol", { class: "scores", "aria-label": "Scores" });

  /** @param {Scene} scene */
  constructor(scene) {
    this.rows = scene.players.map(({ seat }) => {
      const text = el("div", { class: "standing" });
      const bar = el("div", { class: "bar" }, el("i", { class: "risked" }), el("i"));
      const row = el("li", { "data-seat": seat }, text, bar);
      this.element.append(row);
      return { row, text };
    });
  }

  /**
   * @param {Scene} scene
   * @param {number[]} mine The seats played on this device.
   * @param {number} atRisk
   */
  draw(scene, mine, atRisk) {
    const { target } = scene.setup.rules;
    for (const player of scene.players) {
      const { row, text } = this.rows[player.seat];
      const onTurn = liveTurn(scene)?.seat === player.seat;
      const won = scene.result?.winner === player.seat;
      row.ariaCurrent = onTurn ? "true" : null;
      row.classList.toggle("out", player.out !== null || player.kind === "open");
      row.classList.toggle("won", won);
      row.style.setProperty("--banked", String(Math.min(1, player.score / target)));
      const reach = player.score + (onTurn ? atRisk : 0);
      row.style.setProperty("--reach", String(Math.min(1, reach / target)));
      fill(
        text,
        el("span", { class: "name", title: player.name }, nameOf(player)),
        el("span", { class: "role" }, won ? "Winner" : role(player, mine)),
        el("strong", { class: "score" }, figure(player.score)),
        el("span", { class: "unseen" }, ` of ${figure(target)}`),
      );
    }
  }
}

/** @param {Player} player @param {number[]} mine */
function role(player, mine) {
  if (player.out) return player.out === "timed_out" ? "Out of time" : "Resigned";
  if (player.kind === "open") return "Waiting";
  if (player.level) return `${label(player.level)} AI`;
  if (!mine.includes(player.seat)) return "Player";
  return mine.length > 1 ? "This device" : "You";
}
