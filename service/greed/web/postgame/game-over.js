// The card that follows a game: rematch, replay, download and the dice check.

/** @import {Game, GameEvent} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { codeOf } from "../api/client.js";
import { getRematch } from "../api/routes.js";
import { sleep } from "../api/time.js";
import { fragment } from "../game/links.js";
import { playAgain } from "../game/seats.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { notify } from "../ui/messages.js";
import { playSound } from "../ui/sounds.js";
import { diceCheck } from "./dice-check.js";
import { downloadButton } from "./log-file.js";

const CANCELLED = "The rematch was cancelled.";

/**
 * Poll until somebody asks for a rematch, and return it. Polling is needed because a finished game
 * has no event stream.
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function rematchOf(id, signal) {
  for (let tries = 0; !signal.aborted; tries++) {
    const next = await getRematch(id).catch(() => null);
    if (next && !signal.aborted) return next;
    await sleep(Math.min(1 + tries / 10, 15));
  }
  return null;
}

/** @param {GameState} state @param {number[]} mySeats @param {AbortSignal} signal */
function rematchOffer({ setup, players }, mySeats, signal) {
  const here = mySeats.map((seat) => players[seat]);
  const news = el("p", { class: "offer", role: "status" });
  const button = el("button", { class: "gold" }, "Play again");
  button.onclick = oneAtATime(() =>
    playAgain(setup.game_id, here).catch((error) =>
      notify(codeOf(error) === "game_finished" ? CANCELLED : error),
    ),
  );

  /** @param {Game} next */
  function show(next) {
    const seated = next.players.filter(({ kind }) => kind === "human");
    const accepted = here.every((player) => seated.some(({ name }) => name === player.name));
    if (next.reason === "cancelled") {
      button.hidden = true;
      fill(news, CANCELLED);
    } else if (seated.length && !accepted && next.status === "waiting") {
      fill(news, nameOf(seated[0]), " wants a rematch.");
      fill(button, "Accept the rematch");
      document.title = "Rematch? · Greed";
      playSound("your_turn");
    } else {
      fill(button, "Go to the rematch");
    }
  }

  if (players.some(({ seat, kind }) => kind === "human" && !mySeats.includes(seat))) {
    rematchOf(setup.game_id, signal).then((next) => next && show(next));
  }
  return { news, button };
}

/**
 * @param {GameState} state
 * @param {GameEvent[]} events
 * @param {number[]} mySeats
 * @param {AbortSignal} signal
 */
export function gameOverCard(state, events, mySeats, signal) {
  const id = state.setup.game_id;
  if (!state.turn) return el("a", { class: "button gold", href: "#new" }, "Start a new game");
  const offer = mySeats.length > 0 ? rematchOffer(state, mySeats, signal) : null;
  return el(
    "section",
    { class: "card ending", "aria-label": "After the game" },
    offer?.news,
    el(
      "div",
      { class: "row" },
      offer?.button,
      el("a", { class: "button", href: fragment({ replay: id }) }, "Watch replay"),
      downloadButton(id, events),
    ),
    !state.setup.real_dice && diceCheck(id, events),
  );
}
