// The review's list of each player's biggest mistakes.

/** @import {Review} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "../ui/dom.js" */
import { fragment } from "../game/links.js";
import { liveTurn, standingStates } from "../game/state.js";
import { commonestMistake, decisionDetails, isCostly } from "../ui/advice.js";
import { el, fill } from "../ui/dom.js";
import { formatChange, formatPercent, label, nameOf, whoseTurn } from "../ui/format.js";

/** @typedef {{version: number, seat: number, cost: number, grade: string, body: Child}} Mistake */

const DECISIONS_SHOWN = 5;

/**
 * Remembers each game's filter and scroll position, for a player who comes back from the replay.
 * @type {Map<string, {whose: string, left?: {href: string, top: number}}>}
 */
const savedViews = new Map();

/**
 * @param {GameState} state
 * @param {GameState} before
 * @returns {[seat: number, name: string] | null}
 */
function forfeitIn({ last }, before) {
  if (last.type === "turn_timed_out") return [last.seat, "out_of_time"];
  if (last.type === "player_resigned") {
    return [last.seat, last.reason === "timed_out" ? "out_of_the_game" : "resigned"];
  }
  const idle = last.type === "game_finished" && last.reason === "abandoned" && liveTurn(before);
  return idle ? [idle.seat, "never_played"] : null;
}

/**
 * List resignations and timeouts. They count as mistakes, but the review's `decisions` omit them.
 * @param {Review} review
 * @param {GameState[]} states
 * @returns {Mistake[]}
 */
function forfeits({ timeline }, states) {
  // The timeline leaves out the moves that were undone.
  const chances = new Map(timeline.map((step) => [step.version, step.win_probabilities]));
  const standing = standingStates(states[states.length - 1]);
  return standing.slice(1).flatMap((state, index) => {
    const forfeit = forfeitIn(state, standing[index]);
    if (!forfeit) return [];
    const [seat, grade] = forfeit;
    const { last } = standing[index];
    // If dice were set aside just before, count that as part of the same mistake.
    const start = last.type === "dice_set_aside" && last.seat === seat ? index - 1 : index;
    const [from, to] = [start, index + 1].map(
      (at) => chances.get(standing[at].last.version)?.[seat] ?? 0,
    );
    const body = el(
      "p",
      { class: "small" },
      `Chance of winning went from ${formatPercent(from)} to ${formatPercent(to)}.`,
    );
    return [{ version: state.last.version, seat, cost: from - to, grade, body }];
  });
}

/** @param {Mistake} mistake @param {GameState[]} states */
function row({ version, seat, cost, grade, body }, states) {
  const state = states[version - 1];
  const href = fragment({ replay: state.setup.game_id, at: version });
  const when = state.turn?.seat === seat ? whoseTurn(state) : [nameOf(state.players[seat])];
  const badge = el(
    "span",
    { class: "grade", "data-grade": grade },
    label(grade),
    " ",
    formatChange(-cost),
  );
  return el("li", { "data-seat": seat }, el("p", {}, el("a", { href }, ...when), " ", badge), body);
}

/** @param {Review} review @param {GameState[]} states @param {number[]} mySeats */
export function mistakeList(review, states, mySeats) {
  const { setup, players } = states[states.length - 1];
  const place = savedViews.get(setup.game_id) ?? {
    whose: mySeats.length === 1 ? String(mySeats[0]) : "",
  };
  savedViews.set(setup.game_id, place);
  const list = el("ol", { class: "decisions" });
  const none = el("p", { class: "small" }, "No mistakes were made.");
  const habits = el("div", { class: "stack" });
  const retry = el("a", { class: "button gold" });
  const whose = el(
    "select",
    { "aria-label": "Whose mistakes", onchange: draw },
    el("option", { value: "" }, "Everyone"),
    ...players.map(({ seat, name }) => el("option", { value: seat }, name)),
  );
  whose.value = place.whose;
  list.onclick = ({ target }) => {
    const href = target instanceof Element && target.closest("a")?.getAttribute("href");
    if (href) place.left = { href, top: scrollY };
  };

  function draw() {
    place.whose = whose.value;
    /** @param {{seat: number}} mistake */
    const wanted = ({ seat }) => ["", String(seat)].includes(whose.value);
    /** @param {{cost: number}} a @param {{cost: number}} b */
    const byCost = (a, b) => b.cost - a.cost;
    const poor = review.decisions.filter((it) => it.grade !== "best" && wanted(it)).sort(byCost);
    /** @type {Mistake[]} */
    const mistakes = poor
      .slice(0, DECISIONS_SHOWN)
      .map((it) => ({ ...it, body: decisionDetails(it, setup.rules.pips) }));
    mistakes.push(...forfeits(review, states).filter(wanted));
    fill(list, ...mistakes.sort(byCost).map((mistake) => row(mistake, states)));
    none.hidden = mistakes.length > 0;

    const shown = review.players.filter(wanted);
    fill(habits, ...shown.map((it) => commonestMistake(it.mistake_kinds, players[it.seat])));
    const seats = !whose.value && mySeats.length ? mySeats : shown.map(({ seat }) => seat);
    const mine = seats.every((seat) => mySeats.includes(seat));
    retry.href = fragment({ practice: setup.game_id, seats: seats.join("-") });
    retry.hidden = !poor.some((it) => seats.includes(it.seat) && isCostly(it.cost));
    fill(retry, mine ? "Retry your mistakes" : "Retry these mistakes");
  }

  /** Restore the focus and scroll position. Call this after the list is on the page. */
  function resume() {
    if (!place.left) return;
    const { href, top } = place.left;
    place.left = undefined;
    [...list.querySelectorAll("a")].find((link) => link.hash === href)?.focus();
    scrollTo(0, top);
  }

  draw();
  const head = el("div", { class: "subhead" }, el("h3", {}, "Biggest mistakes"), whose);
  return { elements: [head, habits, retry, list, none], resume };
}
