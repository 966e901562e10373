/** @import {Match} from "./match.js" */
import { cancelGame } from "../api/routes.js";
import { cancelCredential } from "../game/seats.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { playerNames } from "../ui/format.js";

/**
 * Build the Cancel or Decline button. It asks first if other people would lose their seats.
 * @param {Match} match
 * @param {(error: unknown) => void} onError
 */
export function cancelDialog(match, onError) {
  const dialog = el("dialog", { class: "card", "aria-label": "Cancel the game?" });
  const button = el("button", { class: "quiet danger", onclick: ask });
  let declining = false;

  const cancel = oneAtATime(async (/** @type {number | undefined} */ version) => {
    dialog.close();
    const credential = cancelCredential(
      { ...match.state.setup, ...match.state, id: match.state.setup.game_id },
      [match.state.setup],
    );
    if (!credential) return;
    await cancelGame(match.id, credential, version).then(
      ({ events }) => match.feed.add(events),
      onError,
    );
  });

  function ask() {
    const { state, mySeats } = match;
    const others = state.players.filter((it) => it.kind === "human" && !mySeats.includes(it.seat));
    // A challenger is always seated, and expects an answer. The version stops this from cancelling
    // on somebody who has just sat down.
    if (others.length <= (declining ? 1 : 0)) return cancel(state.last.version);
    const keep = el("button", { onclick: () => dialog.close() }, "Keep the game");
    const confirm = el(
      "button",
      { class: "danger", onclick: () => cancel(undefined) },
      "Cancel it",
    );
    fill(
      dialog,
      el("h2", {}, "Cancel the game?"),
      el(
        "p",
        {},
        "This ends it for everyone. Already seated: ",
        el("bdi", {}, playerNames(others)),
      ),
      el("div", { class: "row" }, keep, confirm),
    );
    dialog.showModal();
    keep.focus();
  }

  /** @param {boolean} invited Whether this player was challenged or offered a rematch. */
  function draw(invited) {
    declining = invited;
    button.textContent = invited ? "Decline" : "Cancel the game";
    button.hidden = !cancelCredential(
      { ...match.state.setup, ...match.state, id: match.state.setup.game_id },
      [match.state.setup],
    );
    if (button.hidden) dialog.close();
  }

  return { elements: [button, dialog], draw };
}
