/** @import {Game, GameEvent} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { codeOf } from "../api/client.js";
import { getRematch } from "../api/routes.js";
import { sleep } from "../api/time.js";
import { fragment } from "../game/links.js";
import { playAgain } from "../game/start.js";
import { el, fill, oneAtATime } from "../parts/dom.js";
import { notify } from "../parts/notices.js";
import { playSound } from "../parts/sounds.js";
import { nameOf } from "../parts/words.js";
import { downloadButton } from "./log-file.js";
import { diceVerdict } from "./verdict.js";

const CALLED_OFF = "The rematch was called off.";

/**
 * The next game, once somebody has asked for it. A finished game has no stream to tell of that.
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

/** @param {Scene} scene @param {number[]} mine @param {AbortSignal} signal */
function rematchOffer({ setup, players }, mine, signal) {
  const here = mine.map((seat) => players[seat]);
  const news = el("p", { class: "offer", role: "status" });
  const button = el("button", { class: "gold" }, "Play again");
  button.onclick = oneAtATime(() =>
    playAgain(setup.game_id, here).catch((error) =>
      notify(codeOf(error) === "game_finished" ? CALLED_OFF : error),
    ),
  );

  /** @param {Game} next */
  function show(next) {
    const seated = next.players.filter(({ kind }) => kind === "human");
    const accepted = here.every((player) => seated.some(({ name }) => name === player.name));
    if (next.reason === "cancelled") {
      button.hidden = true;
      fill(news, CALLED_OFF);
    } else if (seated.length && !accepted && next.status === "waiting") {
      fill(news, nameOf(seated[0]), " wants a rematch.");
      fill(button, "Accept the rematch");
      document.title = "Rematch? · Greed";
      playSound("your_turn");
    } else {
      fill(button, "Go to the rematch");
    }
  }

  if (players.some(({ seat, kind }) => kind === "human" && !mine.includes(seat))) {
    rematchOf(setup.game_id, signal).then((next) => next && show(next));
  }
  return { news, button };
}

/**
 * @param {Scene} scene
 * @param {GameEvent[]} events
 * @param {number[]} mine
 * @param {AbortSignal} signal
 */
export function ending(scene, events, mine, signal) {
  const id = scene.setup.game_id;
  if (!scene.turn) return el("a", { class: "button gold", href: "#new" }, "Start a new game");
  const offer = mine.length > 0 ? rematchOffer(scene, mine, signal) : null;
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
    diceVerdict(id, events),
  );
}
