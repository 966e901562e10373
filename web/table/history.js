/** @import {ScoreSheet} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { card, el } from "../ui/dom.js";
import { describeEvent } from "../ui/narration.js";

const FIRST_SHOWN = 120;

/** @param {GameState} state @param {ScoreSheet} sheet */
function line(state, sheet) {
  const { last } = state;
  const words =
    !["turn_started", "turn_recorded"].includes(last.type) && describeEvent(state, sheet);
  const seat = "seat" in last ? last.seat : null;
  return words
    ? [
        el(
          "li",
          { "data-seat": seat, "data-type": last.type, "data-version": last.version },
          ...words,
        ),
      ]
    : [];
}

/**
 * List the events so far, latest first, for a player who skipped ahead or looked away.
 * @param {GameState[]} states
 * @param {ScoreSheet} sheet
 */
export function historyCard(states, sheet) {
  const list = el("ol", { class: "history", tabindex: 0, "aria-label": "Moves, latest first" });
  const earlier = states.slice(0, -FIRST_SHOWN);
  const more = el("button", { class: "quiet", hidden: !earlier.length }, "Show from the start");
  more.onclick = () => {
    list.append(...earlier.flatMap((state) => line(state, sheet)).reverse());
    for (const state of states) strikeOut(state);
    list.focus();
    list.scrollTop = list.scrollHeight;
    more.hidden = true;
  };

  /** Strike out the moves that an undo took back. @param {GameState} state */
  function strikeOut({ last }) {
    if (last.type !== "move_undone") return;
    for (const item of list.querySelectorAll("li")) {
      const version = Number(item.dataset.version);
      const undone = version > last.back_to && version < last.version;
      if (undone && item.dataset.type !== "move_undone") item.classList.add("undone");
    }
  }

  /** @param {GameState} state */
  function add(state) {
    list.prepend(...line(state, sheet));
    strikeOut(state);
  }

  states.slice(-FIRST_SHOWN).forEach(add);
  return { element: card("So far", list, more), add };
}
