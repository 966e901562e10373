/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "./dom.js" */
/** @import {Choosing, Entering} from "./tray.js" */
import { leader, liveTurn } from "../game/state.js";
import { bannerFor } from "./banner.js";
import { dice } from "./dice.js";
import { el, fill } from "./dom.js";
import { formatPoints, nameOf } from "./format.js";
import { Scoreboard } from "./scoreboard.js";
import { Tray } from "./tray.js";

/**
 * @typedef {object} LiveView What a live game shows in addition to the state.
 * @property {number[]} [mySeats] The seats played on this device.
 * @property {Choosing | null} [choosing]
 * @property {Entering | null} [entering]
 * @property {number} [worth] The points of the dice chosen.
 * @property {Child[]} [prompt]
 */

const CONFETTI = 28;

/** Draws the scores and the playing area (the felt), for both live games and replays. */
export class Board {
  corner = el("span", { class: "corner" });
  #title = el("h1");
  #goal = el("h2");
  #banner = el("p", { class: "banner" });
  #prompt = el("p", { class: "prompt" });
  #kept = el("div", { class: "kept" });
  #risk = el("p", { class: "risk" });
  #confetti = el("div", { class: "confetti" });
  #bannerText = "";
  #scoreboard;
  #tray;

  /** @param {GameState} state @param {(position: number) => void} [onTap] */
  constructor(state, onTap = () => {}) {
    this.#scoreboard = new Scoreboard(state);
    this.#tray = new Tray(onTap);
    for (let piece = 0; piece < CONFETTI; piece++) {
      const fleck = el("i", { "data-seat": piece % 8 });
      fleck.style.setProperty("--across", String(piece / CONFETTI));
      fleck.style.setProperty("--lag", String(Math.random()));
      this.#confetti.append(fleck);
    }
    this.scores = el("div", { class: "standings" }, this.#goal, this.#scoreboard.element);
    this.felt = el(
      "section",
      { class: "felt", "aria-label": "Table" },
      this.#confetti,
      el("div", { class: "felt-head" }, this.#title, this.corner),
      this.#banner,
      this.#tray.element,
      this.#prompt,
      el("div", { class: "stake" }, this.#kept, this.#risk),
    );
  }

  /** @param {GameState} state @param {LiveView} [liveView] */
  draw(state, { mySeats = [], choosing = null, entering = null, worth = 0, prompt = [] } = {}) {
    const points = (state.turn?.points ?? 0) + worth;
    this.felt.dataset.status = state.status;
    this.felt.dataset.seat = String(state.turn?.seat ?? 0);
    this.#scoreboard.draw(state, mySeats, points);
    this.#tray.draw(state, choosing, entering);
    fill(this.#title, ...title(state, mySeats));
    fill(this.#prompt, ...prompt);
    this.#drawGoal(state);
    this.#drawBanner(state, mySeats);
    this.#drawTurnPoints(state, points);
  }

  /** @param {GameState} state */
  #drawGoal(state) {
    const chasing = state.finalRound !== null && !state.result;
    this.#goal.classList.toggle("final-round", chasing);
    if (!chasing) return fill(this.#goal, `Race to ${formatPoints(state.setup.rules.target)}`);
    const ahead = leader(state);
    fill(
      this.#goal,
      el("strong", {}, "Final round"),
      el("span", {}, ` Score to beat: ${formatPoints(ahead.score)} (`, nameOf(ahead), ")"),
    );
  }

  /** @param {GameState} state @param {number[]} mySeats */
  #drawBanner(state, mySeats) {
    const banner = bannerFor(state, mySeats);
    const headline = el("strong", {}, ...(banner?.headline ?? []));
    const detail = el("span", {}, ...(banner?.detail ?? []));
    const text = `${headline.textContent} ${detail.textContent}`;
    // Drawing the same words again would restart their animation.
    if (text === this.#bannerText) return;
    this.#bannerText = text;
    this.#banner.style.setProperty("--letters", String(headline.textContent?.length));
    this.felt.dataset.banner = banner?.kind ?? "";
    fill(this.#banner, banner && headline, " ", banner && detail);
  }

  /** @param {GameState} state @param {number} points */
  #drawTurnPoints({ turn, setup }, points) {
    const kept = (turn?.kept ?? []).map((set) =>
      el("span", { class: "set" }, dice(set.faces, setup.rules.pips), formatPoints(set.points)),
    );
    if (turn?.carried)
      kept.unshift(el("span", { class: "set" }, `Carried ${formatPoints(turn.carried)}`));
    fill(
      this.#kept,
      el("span", { class: "caption" }, "Kept "),
      el(
        "span",
        { class: "sets" },
        el("span", {}, ...kept, !kept.length && !turn?.recorded && "Nothing yet"),
      ),
    );
    const fate = turn?.ended === "banked" ? "Banked " : turn?.ended ? "Lost " : "At risk ";
    fill(
      this.#risk,
      el("span", { class: "caption" }, fate),
      el("strong", {}, formatPoints(points)),
    );
  }
}

/** @param {GameState} state @param {number[]} mySeats @returns {Child[]} */
function title(state, mySeats) {
  if (state.result) return ["Game over"];
  const isFull = state.players.every(({ kind }) => kind !== "open");
  if (!state.turn) return [isFull ? "Ready to roll" : "Waiting for players"];
  const name = nameOf(state.players[state.turn.seat]);
  return liveTurn(state) && mySeats.includes(state.turn.seat)
    ? ["Your turn, ", name]
    : [name, "’s turn"];
}
