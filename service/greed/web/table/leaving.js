/** @import {Player} from "../game/scene.js" */
/** @import {Match} from "./match.js" */
import { el, fill } from "../parts/dom.js";
import { nameOf } from "../parts/words.js";

// So that a tap meant for Leave does not land on the Resign that has just taken its place.
const GUARD_MS = 1000;

/**
 * The way out, and the question that it asks first.
 * @param {Match} match
 */
export function leaving(match) {
  const dialog = el("dialog", { class: "card", "aria-label": "Leave the game?" });
  const button = el("button", { class: "quiet danger", onclick: () => ask(false) });
  let askedWhile = "";

  const leavers = () => match.mine.map((seat) => match.scene.players[seat]).filter((it) => !it.out);

  /** @param {boolean} again The game started while the question was open. */
  function ask(again) {
    const { status } = match.scene;
    const players = leavers();
    const several = players.length > 1;
    const waiting = status === "waiting";
    askedWhile = status;

    /** @param {Player} player */
    function answer(player) {
      const words = several
        ? [nameOf(player), waiting ? " leaves" : " resigns"]
        : [waiting ? "Leave" : "Resign"];
      const confirm = el("button", { class: "danger", disabled: again }, el("span", {}, ...words));
      if (again) setTimeout(() => confirm.removeAttribute("disabled"), GUARD_MS);
      confirm.onclick = () => {
        dialog.close();
        if (waiting) match.leave(player.seat);
        else match.resign(player.seat);
      };
      return confirm;
    }

    const stay = el("button", { onclick: () => dialog.close() }, "Stay");
    const effect = waiting ? "’s seat will be open again." : " will be out of this game for good.";
    fill(
      dialog,
      el("h2", {}, several ? "Who is leaving?" : "Leave the game?"),
      again && el("p", { role: "alert" }, "The game has just started, so leaving is resigning."),
      el("p", {}, several ? "That player" : nameOf(players[0]), effect),
      el("div", { class: "row" }, stay, ...players.map(answer)),
    );
    if (!dialog.open) dialog.showModal();
    stay.focus();
  }

  function draw() {
    const { status } = match.scene;
    button.hidden = status === "finished" || !leavers().length;
    button.textContent = status === "waiting" ? "Leave seat" : "Resign";
    if (button.hidden) dialog.close();
    else if (dialog.open && status !== askedWhile) ask(true);
  }

  return { elements: [button, dialog], draw };
}
