// The card that follows a game: rematch, replay, download and the dice check.

/** @import {Game, GameEvent} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { codeOf } from "../api/client.js";
import { getRematch } from "../api/routes.js";
import { sleep } from "../api/time.js";
import { fragment } from "../game/links.js";
import { formerSeats, playAgain } from "../game/seats.js";
import { leagueLink } from "../league/link.js";
import { el, fill, oneAtATime } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";
import { notify } from "../ui/messages.js";
import { playSound } from "../ui/sounds.js";
import { diceCheck } from "./dice-check.js";
import { downloadButton } from "./log-file.js";

const CANCELLED = "The rematch was cancelled.";

/**
 * Report each rematch that is offered, and null when one is cancelled, until one starts. This polls
 * because a finished game has no event stream.
 * @param {string} id
 * @param {(next: Game | null) => void} onChange
 * @param {AbortSignal} signal
 */
async function watchRematch(id, onChange, signal) {
  let known = /** @type {Game | null} */ (null);
  for (let tries = 0; !signal.aborted; tries++) {
    /** @type {Game | null} */
    const next = await getRematch(id).catch((error) =>
      codeOf(error) === "not_found" ? null : known,
    );
    if (signal.aborted) return;
    if (next?.id !== known?.id || next?.version !== known?.version) {
      onChange(next);
      [known, tries] = [next, 0];
    }
    if (next && next.status !== "waiting") return;
    await sleep(Math.min(1 + tries / 10, 15));
  }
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

  /** @param {Game | null} next */
  function show(next) {
    const seated = next?.players.filter(({ kind }) => kind === "human") ?? [];
    const accepted = here.every((player) => seated.some(({ name }) => name === player.name));
    if (seated.length && !accepted && next?.status === "waiting") {
      fill(news, nameOf(seated[0]), " wants a rematch.");
      fill(button, "Accept the rematch");
      document.title = "Rematch? · Greed";
      playSound("your_turn");
    } else {
      fill(news, !next && CANCELLED);
      fill(button, next ? "Go to the rematch" : "Play again");
      document.title = "Greed";
    }
  }

  if (players.some(({ seat, kind }) => kind === "human" && !mySeats.includes(seat))) {
    watchRematch(setup.game_id, show, signal);
  }
  return { news, button };
}

/** Offer what can follow a game that never started. @param {GameState} state */
function neverStarted(state) {
  const { rematch_of } = state.setup;
  const here = formerSeats({ ...state.setup, ...state, id: state.setup.game_id }, state.players);
  const onclick = oneAtATime(() => playAgain(rematch_of ?? "", here).catch(notify));
  return el(
    "div",
    { class: "row" },
    here.length > 0 && el("button", { onclick }, "Play again"),
    el("a", { class: "button gold", href: "#new" }, "Start a new game"),
  );
}

/**
 * @param {GameState} state
 * @param {GameEvent[]} events
 * @param {number[]} mySeats
 * @param {AbortSignal} signal
 */
export function gameOverCard(state, events, mySeats, signal) {
  const id = state.setup.game_id;
  if (!state.turn) return neverStarted(state);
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
    leagueLink(state.setup),
    !state.setup.real_dice && diceCheck(id, events),
  );
}
