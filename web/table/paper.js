// The score sheet of a game with real dice: a column for each player and a row for each round.

/** @import {GameState, Line} from "../game/state.js" */
import { address } from "../game/links.js";
import { card, el, fill, folded } from "../ui/dom.js";
import { formatPoints, nameOf } from "../ui/format.js";
import { shareField } from "../ui/share.js";

/** @param {Line | undefined} line */
function cell(line) {
  if (!line) return el("td");
  const { points, total } = line;
  const change = `${points < 0 ? "−" : "+"}${formatPoints(Math.abs(points))}`;
  return el(
    "td",
    { class: points > 0 ? null : "lost" },
    el("span", { class: "small" }, points ? change : "greed out"),
    el("span", { class: "unseen" }, ", total "),
    el("strong", {}, formatPoints(total)),
  );
}

/** @param {GameState["setup"]} setup */
export function paperCard({ game_id, start, players }) {
  const table = el("table");
  table.style.setProperty("--columns", String(players.length));
  const scroller = el(
    "div",
    { class: "paper", tabindex: 0, role: "group", "aria-label": "Rounds" },
    table,
  );
  const link = shareField("Link for a television or another phone", address({ game: game_id }));
  const element = card("Score sheet", scroller, folded("Watch on another screen", link));
  /** @type {GameState["players"]} */
  let drawn = [];

  /** @param {GameState} state */
  function draw({ players, turn }) {
    element.hidden = !turn;
    if (players === drawn) return;
    drawn = players;
    const first = start?.seat ?? 0;
    const columns = [...players.slice(first), ...players.slice(0, first)];
    const names = columns.map((it) => el("th", { scope: "col", "data-seat": it.seat }, nameOf(it)));
    /** @param {string} title @param {HTMLElement[]} cells */
    const row = (title, cells) => el("tr", {}, el("th", { scope: "row" }, title), ...cells);
    const rounds = Array.from(
      { length: Math.max(...players.map(({ turns }) => turns)) },
      (_, round) =>
        row(
          String(round + 1),
          columns.map(({ lines }) => cell(lines[round])),
        ),
    );
    const opening =
      start &&
      columns.map(({ seat }) => el("td", {}, el("strong", {}, formatPoints(start.scores[seat]))));
    fill(
      table,
      el("thead", {}, el("tr", {}, el("th", { scope: "col" }, "Round"), ...names)),
      el("tbody", {}, opening && row("Start", opening), ...rounds),
    );
    // Wait for a frame, because the first draw comes before the card is on the page.
    requestAnimationFrame(() => scroller.scrollTo({ top: scroller.scrollHeight }));
  }

  return { element, draw };
}
