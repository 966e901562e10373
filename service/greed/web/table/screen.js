/** @import {Scene} from "../game/scene.js" */
import { ending } from "../after/ending.js";
import { reviewCard } from "../after/review.js";
import { getRules } from "../api/routes.js";
import { fragment } from "../game/links.js";
import { loadLog } from "../game/log.js";
import { savedGame, saveGame, survivesReload } from "../game/saved.js";
import { scenesOf } from "../game/scene.js";
import { scoreSheet } from "../game/score-sheet.js";
import { dropVoidTokens } from "../game/seats.js";
import { LOST_MOVES } from "../game/witness.js";
import { Board } from "../parts/board.js";
import { el, fill } from "../parts/dom.js";
import { announce, notify } from "../parts/notices.js";
import { howToPlayCard, scoringCard } from "../parts/reference.js";
import { listenForShortcuts } from "../parts/shortcuts.js";
import { playSound } from "../parts/sounds.js";
import { tell } from "../parts/words.js";
import { turnClock } from "./clock.js";
import { Controls } from "./controls.js";
import { historyCard } from "./history.js";
import { Match } from "./match.js";
import { menuCard } from "./menu.js";
import { waitingRoom } from "./waiting.js";

/**
 * Takes the seat that a link carries, and clears it from the address bar.
 * @param {string} id
 * @param {URLSearchParams} link
 */
function takeSeat(id, link) {
  const [seat, token] = [link.get("seat") ?? "", link.get("token") ?? ""];
  if (!/^\d$/.test(seat) || !/^[!-~]+$/.test(token)) return;
  // A seat already held wins, so that a bad link cannot cost a player their game.
  const { tokens, spares } = savedGame(id);
  saveGame(id, { tokens: { [seat]: token, ...tokens }, spares: { ...spares, [seat]: token } });
  history.replaceState(null, "", fragment({ game: id }));
}

/** @param {string} id @param {URLSearchParams} link @param {AbortSignal} signal */
export async function tableScreen(id, link, signal) {
  const [rules, { events, lost }] = await Promise.all([getRules(), loadLog(id)]);
  signal.throwIfAborted();
  const scenes = scenesOf(events);
  const opening = scenes[scenes.length - 1];
  takeSeat(id, link);
  const [sheet] = await Promise.all([
    scoreSheet(rules, opening.setup.rules),
    dropVoidTokens(id, events),
  ]);
  signal.throwIfAborted();
  saveGame(id, { finished: opening.result !== null });

  const match = new Match(events, opening, { onScene, onChange: draw, onError: notify }, signal);
  const controls = new Controls(match, sheet);
  const board = new Board(opening, (position) => controls.tap(position));
  const clock = turnClock(match, signal);
  const room = waitingRoom(match, rules, sheet, link.get("invite"));
  const menu = menuCard(match);
  const story = historyCard(scenes, sheet);
  const afterwards = el("div", { class: "stack afterwards" });
  board.corner.append(clock.element);

  const screen = el(
    "div",
    { class: "table" },
    board.scores,
    el("div", { class: "stack centre" }, board.felt, controls.element, room.element, afterwards),
    el("div", { class: "stack extras" }, story.element, menu.element),
    el(
      "div",
      { class: "stack reference" },
      scoringCard(rules, sheet, opening.setup),
      howToPlayCard(sheet),
    ),
  );
  listenForShortcuts(screen, signal);

  /** @param {Scene} scene @param {boolean} skipped */
  function onScene(scene, skipped) {
    const { last } = scene;
    story.add(scene);
    if (scene.result) saveGame(id, { finished: true });
    if (last.type === "turn_started" && match.isMyTurn) playSound("your_turn");
    else if (!skipped && !document.hidden && !match.pacer.isHurrying) playSound(last.type);
    const words = tell(scene, sheet);
    if (words && !(skipped && last.type.startsWith("dice_"))) announce(...words);
  }

  function draw() {
    const { scene, mine, feed, isMyTurn } = match;
    const hadFocus = screen.contains(document.activeElement);
    board.draw(scene, controls.draw());
    for (const part of [clock, room, menu]) part.draw();
    if (!afterwards.hasChildNodes()) document.title = isMyTurn ? "Your turn · Greed" : "Greed";
    if (scene.result && !afterwards.hasChildNodes()) {
      const review = scene.turn && reviewCard(scenesOf(feed.events), mine, signal);
      fill(afterwards, ending(scene, feed.events, mine, signal), review);
      board.felt.scrollIntoView({ block: "nearest" });
    }
    const focused = document.activeElement;
    if (hadFocus && (!screen.contains(focused) || focused?.closest("[hidden]"))) {
      screen.focus({ preventScroll: true });
    }
  }

  match.refresh();
  if (lost) notify(LOST_MOVES);
  if (match.mine.length && !survivesReload(id)) {
    notify("This browser is not saving your seat. Before you reload, copy its link from Share.");
  }
  return screen;
}
