/** @import {ScoreSheet} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { card, el } from "../parts/dom.js";
import { tell } from "../parts/words.js";

const FIRST_SHOWN = 120;

/** @param {Scene} scene @param {ScoreSheet} sheet */
function line(scene, sheet) {
  const { last } = scene;
  const words = last.type !== "turn_started" && tell(scene, sheet);
  const seat = "seat" in last ? last.seat : null;
  return words ? [el("li", { "data-seat": seat, "data-type": last.type }, ...words)] : [];
}

/**
 * What has happened, the latest first, for anyone who skipped or looked away.
 * @param {Scene[]} scenes
 * @param {ScoreSheet} sheet
 */
export function historyCard(scenes, sheet) {
  const list = el("ol", { class: "history", tabindex: 0, "aria-label": "Moves, latest first" });
  const earlier = scenes.slice(0, -FIRST_SHOWN);
  const more = el("button", { class: "quiet", hidden: !earlier.length }, "Show from the start");
  more.onclick = () => {
    list.append(...earlier.flatMap((scene) => line(scene, sheet)).reverse());
    list.focus();
    list.scrollTop = list.scrollHeight;
    more.hidden = true;
  };

  /** @param {Scene} scene */
  const add = (scene) => list.prepend(...line(scene, sheet));
  scenes.slice(-FIRST_SHOWN).forEach(add);
  return { element: card("So far", list, more), add };
}
