// The review's list of what each player gave away.

/** @import {Decision, Review} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
/** @import {Child} from "../parts/dom.js" */
import { fragment } from "../game/links.js";
import { liveTurn } from "../game/scene.js";
import { dice } from "../parts/dice.js";
import { el, fill } from "../parts/dom.js";
import { describePlay, figure, label, nameOf, percent, signed, whoseTurn } from "../parts/words.js";

/** @typedef {{version: number, seat: number, cost: number, grade: string, body: Child}} Slip */

const DECISIONS_SHOWN = 5;

/**
 * By game: the filter, and the link that was followed to the replay.
 * @type {Map<string, {whose: string, left?: {href: string, top: number}}>}
 */
const places = new Map();

/** @param {Decision} decision @param {boolean | undefined} pips @returns {Slip} */
function badDecision({ roll, turn_points, played, best, ...decision }, pips) {
  /** @param {string} caption @param {Decision["best"]} play */
  const row = (caption, play) => [
    el("dt", {}, caption),
    el("dd", {}, ...describePlay(play, roll, pips), ` (${percent(play.win_probability)})`),
  ];
  const body = el(
    "dl",
    {},
    el("dt", {}, "Rolled"),
    el("dd", {}, dice(roll, pips), turn_points > 0 && ` with ${figure(turn_points)} at risk`),
    ...row("Played", played),
    ...row("Best", best),
  );
  return { ...decision, body };
}

/** @param {Scene} scene @param {Scene} before @returns {[seat: number, name: string] | null} */
function lapseIn({ last }, before) {
  if (last.type === "turn_timed_out") return [last.seat, "out_of_time"];
  if (last.type === "player_resigned") {
    return [last.seat, last.reason === "timed_out" ? "out_of_the_game" : "resigned"];
  }
  const idle = last.type === "game_finished" && last.reason === "abandoned" && liveTurn(before);
  return idle ? [idle.seat, "never_played"] : null;
}

/**
 * Resigning and running out of time count as errors, but are not among the review's decisions.
 * @param {Review} review
 * @param {Scene[]} scenes
 * @returns {Slip[]}
 */
function lapses({ timeline }, scenes) {
  return scenes.slice(1).flatMap((scene, index) => {
    const lapse = lapseIn(scene, scenes[index]);
    if (!lapse) return [];
    const [seat, grade] = lapse;
    const { last } = scenes[index];
    // Dice set aside and then left lying are part of the same lapse.
    const start = last.type === "dice_set_aside" && last.seat === seat ? index - 1 : index;
    const [from, to] = [start, index + 1].map((at) => timeline[at].win_probabilities[seat]);
    const body = el("p", { class: "small" }, `From ${percent(from)} to ${percent(to)}.`);
    return [{ version: scene.last.version, seat, cost: from - to, grade, body }];
  });
}

/** @param {Slip} slip @param {Scene[]} scenes */
function row({ version, seat, cost, grade, body }, scenes) {
  const scene = scenes[version - 1];
  const href = fragment({ replay: scene.setup.game_id, at: version });
  const when = scene.turn?.seat === seat ? whoseTurn(scene) : [nameOf(scene.players[seat])];
  const badge = el(
    "span",
    { class: "grade", "data-grade": grade },
    label(grade),
    " ",
    signed(-cost),
  );
  return el("li", { "data-seat": seat }, el("p", {}, el("a", { href }, ...when), " ", badge), body);
}

/** @param {Review} review @param {Scene[]} scenes @param {number[]} mine */
export function errorList(review, scenes, mine) {
  const { setup, players } = scenes[scenes.length - 1];
  const place = places.get(setup.game_id) ?? { whose: mine.length === 1 ? String(mine[0]) : "" };
  places.set(setup.game_id, place);
  const list = el("ol", { class: "decisions" });
  const none = el("p", { class: "small" }, "None: no decision gave anything away.");
  const whose = el(
    "select",
    { "aria-label": "Whose decisions", onchange: draw },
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
    /** @param {{seat: number}} slip */
    const wanted = ({ seat }) => ["", String(seat)].includes(whose.value);
    /** @param {{cost: number}} a @param {{cost: number}} b */
    const byCost = (a, b) => b.cost - a.cost;
    const poor = review.decisions.filter((it) => it.grade !== "best" && wanted(it)).sort(byCost);
    const slips = poor.slice(0, DECISIONS_SHOWN).map((it) => badDecision(it, setup.rules.pips));
    slips.push(...lapses(review, scenes).filter(wanted));
    fill(list, ...slips.sort(byCost).map((slip) => row(slip, scenes)));
    none.hidden = slips.length > 0;
  }

  /** Goes back to the link that was followed. The list must be on the page. */
  function resume() {
    if (!place.left) return;
    const { href, top } = place.left;
    place.left = undefined;
    [...list.querySelectorAll("a")].find((link) => link.hash === href)?.focus();
    scrollTo(0, top);
  }

  draw();
  const head = el("div", { class: "subhead" }, el("h3", {}, "Costliest decisions"), whose);
  return { elements: [head, list, none], resume };
}
