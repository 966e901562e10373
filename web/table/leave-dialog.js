/** @import {Player} from "../game/state.js" */
/** @import {Match} from "./match.js" */
import { el, fill } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";

// Resign is disabled this long when it replaces Leave, so that a late tap does not resign the game.
const GUARD_MS = 1000;

/**
 * Build the Leave or Resign button, and its confirmation dialog.
 * @param {Match} match
 */
export function leaveDialog(match) {
  const dialog = el("dialog", { class: "card", "aria-label": "Leave the game?" });
  const button = el("button", { class: "quiet danger", onclick: () => ask(false) });
  let askedWhile = "";

  const leavers = () =>
    match.mySeats.map((seat) => match.state.players[seat]).filter((it) => !it.out);

  /** @param {boolean} again Whether the game started while the dialog was open. */
  function ask(again) {
    const { status } = match.state;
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
    const effect = waiting
      ? "’s seat will be open again."
      : " will be out of this game, and cannot rejoin.";
    fill(
      dialog,
      el("h2", {}, several ? "Who is leaving?" : "Leave the game?"),
      again &&
        el("p", { role: "alert" }, "The game has just started, so leaving now means resigning."),
      el("p", {}, several ? "That player" : nameOf(players[0]), effect),
      el("div", { class: "row" }, stay, ...players.map(answer)),
    );
    if (!dialog.open) dialog.showModal();
    stay.focus();
  }

  function draw() {
    const { status } = match.state;
    button.hidden = status === "finished" || !leavers().length;
    button.textContent = status === "waiting" ? "Leave seat" : "Resign";
    if (button.hidden) dialog.close();
    else if (dialog.open && status !== askedWhile) ask(true);
  }

  return { elements: [button, dialog], draw };
}
