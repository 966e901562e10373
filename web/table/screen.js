/** @import {GameState} from "../game/state.js" */

import { getRules } from "../api/routes.js";
import { scoreSheet } from "../game/score-sheet.js";
import { dropInvalidTokens, takeLinkedSeat } from "../game/seats.js";
import { LOST_MOVES, loadLog } from "../game/seen-events.js";
import { statesOf } from "../game/state.js";
import { saveGame, survivesReload } from "../game/storage.js";
import { gameOverCard } from "../postgame/game-over.js";
import { reviewCard } from "../postgame/review.js";
import { Board } from "../ui/board.js";
import { el, fill } from "../ui/dom.js";
import { announce, notify } from "../ui/messages.js";
import { describeEvent } from "../ui/narration.js";
import { howToPlayCard, scoringCard } from "../ui/rules.js";
import { listenForShortcuts } from "../ui/shortcuts.js";
import { playSound } from "../ui/sounds.js";
import { turnClock } from "./clock.js";
import { Controls } from "./controls.js";
import { historyCard } from "./history.js";
import { Match } from "./match.js";
import { menuCard } from "./menu.js";
import { paperCard } from "./paper.js";
import { waitingRoom } from "./waiting.js";
import { keepAwake } from "./wake-lock.js";

/** @param {string} id @param {URLSearchParams} link @param {AbortSignal} signal */
export async function tableScreen(id, link, signal) {
  const [rules, { events, lost }] = await Promise.all([getRules(), loadLog(id)]);
  signal.throwIfAborted();
  const states = statesOf(events);
  const opening = states[states.length - 1];
  const linkFault = await takeLinkedSeat(id, link, signal);
  const [sheet] = await Promise.all([
    scoreSheet(rules, opening.setup.rules),
    dropInvalidTokens(id, events),
  ]);
  signal.throwIfAborted();
  saveGame(id, { finished: opening.result !== null });

  const match = new Match(events, opening, { onState, onChange: draw, onError: notify }, signal);
  const controls = new Controls(match, sheet);
  const board = new Board(opening, (position) => controls.tap(position));
  const clock = turnClock(match, signal);
  const room = waitingRoom(match, rules, sheet, link.get("invite"));
  const menu = menuCard(match);
  const moveList = historyCard(states, sheet);
  const afterwards = el("div", { class: "stack afterwards" });
  const paper = opening.setup.real_dice ? paperCard(opening.setup) : null;
  const finished = new AbortController();
  if (paper && !opening.result) keepAwake(AbortSignal.any([signal, finished.signal]));
  board.corner.append(clock.element);
  board.felt.append(controls.hints.element);

  const screen = el(
    "div",
    { class: paper ? "table with-paper" : "table" },
    board.scores,
    el("div", { class: "stack centre" }, board.felt, controls.element, room.element, afterwards),
    paper && el("div", { class: "stack sheet" }, paper.element),
    el("div", { class: "stack extras" }, moveList.element, menu.element),
    el(
      "div",
      { class: "stack reference" },
      scoringCard(rules, sheet, opening.setup),
      howToPlayCard(sheet),
    ),
  );
  listenForShortcuts(screen, signal);

  /** @param {GameState} state @param {boolean} skipped */
  function onState(state, skipped) {
    const { last } = state;
    moveList.add(state);
    if (state.result) {
      saveGame(id, { finished: true });
      finished.abort();
    }
    if (last.type === "turn_started" && match.isMyTurn) playSound("your_turn");
    else if (!skipped && !document.hidden && !match.pacer.isHurrying) playSound(last.type);
    const words = describeEvent(state, sheet);
    if (words && !(skipped && last.type.startsWith("dice_"))) announce(...words);
  }

  function draw() {
    const { state, mySeats, feed, isMyTurn } = match;
    const hadFocus = screen.contains(document.activeElement);
    board.draw(state, controls.draw());
    for (const part of [clock, room, menu]) part.draw();
    paper?.draw(state);
    if (!afterwards.hasChildNodes()) document.title = isMyTurn ? "Your turn · Greed" : "Greed";
    if (state.result && !afterwards.hasChildNodes()) {
      const review = state.turn && reviewCard(statesOf(feed.events), mySeats, signal);
      fill(afterwards, gameOverCard(state, feed.events, mySeats, signal), review);
      board.felt.scrollIntoView({ block: "nearest" });
    }
    const focused = document.activeElement;
    if (hadFocus && (!screen.contains(focused) || focused?.closest("[hidden]"))) {
      const tray = state.status === "playing" && screen.querySelector(".tray");
      (tray instanceof HTMLElement ? tray : screen).focus({ preventScroll: true });
    }
  }

  match.refresh();
  if (linkFault) notify(linkFault);
  if (lost) notify(LOST_MOVES);
  if (match.mySeats.length && !survivesReload(id)) {
    notify("This browser cannot save your seat. Before you reload, copy its link from Share.");
  }
  return screen;
}
