/** @import {Scene} from "../game/scene.js" */
/** @import {Child} from "./dom.js" */
/** @import {Choosing} from "./tray.js" */
import { leader, liveTurn } from "../game/scene.js";
import { dice } from "./dice.js";
import { el, fill } from "./dom.js";
import { momentOf } from "./moments.js";
import { Scoreboard } from "./scoreboard.js";
import { Tray } from "./tray.js";
import { figure, nameOf } from "./words.js";

/**
 * @typedef {object} Viewpoint What a live table adds to a scene.
 * @property {number[]} [mine] The seats played on this device.
 * @property {Choosing | null} [choosing]
 * @property {number} [worth] The points of the dice chosen.
 * @property {Child[]} [prompt]
 */

const CONFETTI = 28;

/** The scores and the felt, for a live game and a replay alike. */
export class Board {
  corner = el("span", { class: "corner" });
  #title = el("h1");
  #finalRound = el("p", { class: "final-round" });
  #call = el("p", { class: "call" });
  #prompt = el("p", { class: "prompt" });
  #kept = el("div", { class: "kept" });
  #risk = el("p", { class: "risk" });
  #confetti = el("div", { class: "confetti" });
  #called = "";
  #scoreboard;
  #tray;

  /** @param {Scene} scene @param {(position: number) => void} [onTap] */
  constructor(scene, onTap = () => {}) {
    this.#scoreboard = new Scoreboard(scene);
    this.#tray = new Tray(onTap);
    for (let piece = 0; piece < CONFETTI; piece++) {
      const fleck = el("i", { "data-seat": piece % 8 });
      fleck.style.setProperty("--across", String(piece / CONFETTI));
      fleck.style.setProperty("--lag", String(Math.random()));
      this.#confetti.append(fleck);
    }
    this.scores = el(
      "div",
      { class: "standings" },
      el("h2", {}, `Race to ${figure(scene.setup.rules.target)}`),
      this.#scoreboard.element,
    );
    this.felt = el(
      "section",
      { class: "felt", "aria-label": "Table" },
      this.#confetti,
      this.#finalRound,
      el("div", { class: "felt-head" }, this.#title, this.corner),
      this.#call,
      this.#tray.element,
      this.#prompt,
      el("div", { class: "stake" }, this.#kept, this.#risk),
    );
  }

  /** @param {Scene} scene @param {Viewpoint} [viewpoint] */
  draw(scene, { mine = [], choosing = null, worth = 0, prompt = [] } = {}) {
    const points = (scene.turn?.points ?? 0) + worth;
    this.felt.dataset.status = scene.status;
    this.felt.dataset.seat = String(scene.turn?.seat ?? 0);
    this.#scoreboard.draw(scene, mine, points);
    this.#tray.draw(scene, choosing);
    fill(this.#title, ...title(scene, mine));
    fill(this.#prompt, ...prompt);
    this.#drawFinalRound(scene);
    this.#drawMoment(scene, mine);
    this.#drawStake(scene, points);
  }

  /** @param {Scene} scene */
  #drawFinalRound(scene) {
    this.#finalRound.hidden = !scene.finalRound || scene.result !== null;
    const ahead = leader(scene);
    fill(
      this.#finalRound,
      el("strong", {}, "Final round"),
      el("span", {}, ` Score to beat: ${figure(ahead.score)} (`, nameOf(ahead), ")"),
    );
  }

  /** @param {Scene} scene @param {number[]} mine */
  #drawMoment(scene, mine) {
    const moment = momentOf(scene, mine);
    const headline = el("strong", {}, ...(moment?.headline ?? []));
    const detail = el("span", {}, ...(moment?.detail ?? []));
    const called = `${headline.textContent} ${detail.textContent}`;
    // Drawing the same words again would restart their animation.
    if (called === this.#called) return;
    this.#called = called;
    this.felt.dataset.moment = moment?.kind ?? "";
    fill(this.#call, moment && headline, " ", moment && detail);
  }

  /** @param {Scene} scene @param {number} points */
  #drawStake({ turn, setup }, points) {
    const kept = (turn?.kept ?? []).map((set) =>
      el("span", { class: "set" }, dice(set.faces, setup.rules.pips), figure(set.points)),
    );
    fill(
      this.#kept,
      el("span", { class: "caption" }, "Kept "),
      el("span", { class: "sets" }, el("span", {}, ...kept, !kept.length && "Nothing yet")),
    );
    const fate = turn?.ended === "banked" ? "Banked " : turn?.ended ? "Lost " : "At risk ";
    fill(this.#risk, el("span", { class: "caption" }, fate), el("strong", {}, figure(points)));
  }
}

/** @param {Scene} scene @param {number[]} mine @returns {Child[]} */
function title(scene, mine) {
  if (scene.result) return ["Game over"];
  if (!scene.turn) return [scene.status === "waiting" ? "Waiting for players" : "Ready to roll"];
  const name = nameOf(scene.players[scene.turn.seat]);
  return liveTurn(scene) && mine.includes(scene.turn.seat)
    ? ["Your turn, ", name]
    : [name, "’s turn"];
}
