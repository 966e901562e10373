/** @import {Review} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { explain } from "../api/client.js";
import { getReview } from "../api/routes.js";
import { card, el, fill } from "../parts/dom.js";
import { nameOf, percent, signed } from "../parts/words.js";
import { errorList } from "./errors.js";
import { winChanceGraph } from "./graph.js";

const USUAL_TRIES = 4;
const SLOW =
  "Still waiting for one of the server’s workers, which make reviews. They may be busy, or none may be running: whoever runs the server can start one with “greed worker”. The review appears here when it is ready.";

/** @param {Review} review @param {Scene} scene */
function luckAndSkill({ players }, scene) {
  const columns = ["Player", "Start", "Luck", "Errors", "Gifts"];
  const rows = players.map(({ seat, start, luck, mistakes, gifts }) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, nameOf(scene.players[seat])),
      ...[percent(start), ...[luck, -mistakes, gifts].map(signed)].map((n) => el("td", {}, n)),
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
      "What moved each chance of winning, in percentage points. Gifts are the others’ errors.",
    ),
  ];
}

/** @param {Scene[]} scenes A finished game. @param {number[]} mine @param {AbortSignal} signal */
export function reviewCard(scenes, mine, signal) {
  const scene = scenes[scenes.length - 1];
  const body = el("div", { class: "review" });

  async function load() {
    const status = el("p", { class: "small", role: "status" }, "Going over every decision…");
    let tries = 0;
    const onPending = () => ++tries === USUAL_TRIES && fill(status, SLOW);
    fill(body, status);
    try {
      const review = await getReview(scene.setup.game_id, signal, onPending);
      const errors = errorList(review, scenes, mine);
      fill(
        body,
        el("h3", {}, review.exact ? "Chance of winning" : "Estimated chance of winning"),
        winChanceGraph(review.timeline, scene.players),
        ...errors.elements,
        ...luckAndSkill(review, scene),
      );
      errors.resume();
    } catch (error) {
      fill(body, el("p", {}, explain(error)), el("button", { onclick: load }, "Try again"));
    }
  }

  load();
  return card("Review", body);
}
