// The review of a finished game: chances of winning, mistakes and luck.

/** @import {Review} from "../api/types.js" */
/** @import {Player, GameState} from "../game/state.js" */
import { messageOf } from "../api/client.js";
import { getReview } from "../api/routes.js";
import { standingStates } from "../game/state.js";
import { card, el, fill, svg } from "../ui/dom.js";
import { formatChange, formatPercent, nameOf } from "../ui/format.js";
import { mistakeList } from "./mistakes.js";

const USUAL_TRIES = 4;
const SLOW =
  "The review will appear here when it is ready. The server’s workers may be busy, or none may be running. The person who runs the server can start one with “greed worker”.";

/** @param {Review} review @param {GameState} state */
function luckAndSkill({ players }, state) {
  const columns = ["Player", "Start", "Luck", "Own mistakes", "Others’ mistakes"];
  const rows = players.map(({ seat, start, luck, mistakes, gifts }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, nameOf(state.players[seat])),
      ...[formatPercent(start), ...[luck, -mistakes, gifts].map(formatChange)].map((n) =>
        el("td", {}, n),
      ),
    ),
  );
  return [
    el("h3", {}, "Luck or skill?"),
    el(
      "table",
      { class: "ledger" },
      el("thead", {}, el("tr", {}, ...columns.map((name) => el("th", { scope: "col" }, name)))),
      el("tbody", {}, ...rows),
    ),
    el(
      "p",
      { class: "small" },
      "Each player’s chance of winning at the start, and how many percentage points luck and mistakes added or took away.",
    ),
  ];
}

/**
 * @param {GameState[]} states A finished game.
 * @param {number[]} mySeats
 * @param {AbortSignal} signal
 */
export function reviewCard(states, mySeats, signal) {
  const state = states[states.length - 1];
  const body = el("div", { class: "review" });

  async function load() {
    const status = el("p", { class: "small", role: "status" }, "Reviewing the game…");
    let tries = 0;
    const onPending = () => ++tries === USUAL_TRIES && fill(status, SLOW);
    fill(body, status);
    try {
      const review = await getReview(state.setup.game_id, signal, onPending);
      const errors = mistakeList(review, states, mySeats);
      fill(
        body,
        el("h3", {}, review.exact ? "Chance of winning" : "Estimated chance of winning"),
        winChanceGraph(review.timeline, state.players),
        ...errors.elements,
        ...luckAndSkill(review, state),
        standingStates(state).some(({ turn }) => turn?.recorded) &&
          el("p", { class: "small" }, "A turn that was entered without its dice counts as luck."),
      );
      errors.resume();
    } catch (error) {
      fill(body, el("p", {}, messageOf(error)), el("button", { onclick: load }, "Try again"));
    }
  }

  load();
  return card("Review", body);
}

// Each line has its own dashes, for readers who cannot tell the colours apart.
const DASHES = ["none", "7 4", "2 4", "11 4 2 4", "14 5", "4 4", "2 7", "8 3 2 3 2 3"];

/** @param {number} seat @param {string} points */
function line(seat, points) {
  return svg("polyline", { points, "data-seat": seat, "stroke-dasharray": DASHES[seat] });
}

/**
 * Draw each player's chance of winning after every event.
 * @param {Review["timeline"]} timeline
 * @param {Player[]} players
 */
function winChanceGraph(timeline, players) {
  const width = Math.max(1, timeline.length - 1);
  const series = players.map(({ seat }) => timeline.map((step) => step.win_probabilities[seat]));
  const lines = series.map((chances, seat) =>
    line(seat, chances.map((chance, x) => `${x},${(100 - chance * 100).toFixed(1)}`).join(" ")),
  );
  const grid = [0, 25, 50, 75, 100].map((y) => svg("line", { x1: 0, x2: width, y1: y, y2: y }));
  const summary = series.map((chances, seat) => {
    const [low, high] = [Math.min(...chances), Math.max(...chances)].map(formatPercent);
    return `${players[seat].name} ranged from ${low} to ${high}.`;
  });
  const key = players.map((player) =>
    el(
      "span",
      {},
      svg("svg", { viewBox: "0 0 28 8", "aria-hidden": "true" }, line(player.seat, "0,4 28,4")),
      nameOf(player),
    ),
  );
  const scale = ["100%", "50%", "0%"].map((mark) => el("span", {}, mark));
  return el(
    "figure",
    { class: "graph" },
    el("div", { class: "scale", "aria-hidden": "true" }, ...scale),
    svg(
      "svg",
      {
        viewBox: `0 0 ${width} 100`,
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `Chance of winning through the game. ${summary.join(" ")}`,
      },
      ...grid,
      ...lines.reverse(),
    ),
    el("figcaption", {}, ...key),
  );
}
