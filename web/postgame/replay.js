// The replay screen. It needs only a game's events, so it works with a log from any server.

/** @import {Decision, GameEvent} from "../api/types.js" */
import { getReview, getRules } from "../api/routes.js";
import { address, fragment, replaceAddress } from "../game/links.js";
import { scoreSheet } from "../game/score-sheet.js";
import { LOST_MOVES, loadLog } from "../game/seen-events.js";
import { standingStates, statesOf } from "../game/state.js";
import { pauseAfter } from "../table/pacer.js";
import { AdvicePanel } from "../ui/advice.js";
import { Board } from "../ui/board.js";
import { card, el, enable, fill } from "../ui/dom.js";
import { announce, notify } from "../ui/messages.js";
import { describeEvent } from "../ui/narration.js";
import { scoringCard } from "../ui/rules.js";
import { shareField } from "../ui/share.js";
import { listenForShortcuts } from "../ui/shortcuts.js";
import { diceCheck, fileDiceCheck } from "./dice-check.js";
import { downloadButton, openedLog } from "./log-file.js";
import { playOnButton } from "./play-on.js";

// Safari refuses more than 100 changes of the address in 10 s.
const ADDRESS_MS = 120;

/** @param {string} id @param {number} version Where to begin. @param {AbortSignal} signal */
export async function replayScreen(id, version, signal) {
  const { events, lost } = await loadLog(id);
  if (lost) notify(LOST_MOVES);
  return replay(events, version, null, signal);
}

/** @param {string} key @param {number} version @param {AbortSignal} signal */
export async function openedLogScreen(key, version, signal) {
  return replay(openedLog(key).events, version, key, signal);
}

/**
 * @param {GameEvent[]} events
 * @param {number} start
 * @param {string | null} fileKey The key of a log from a file, or null for a log from the server.
 * @param {AbortSignal} signal
 */
async function replay(events, start, fileKey, signal) {
  const served = fileKey === null;
  const rules = await getRules();
  const states = statesOf(events);
  const { setup } = states[0];
  const sheet = await scoreSheet(rules, setup.rules);
  const id = setup.game_id;
  const link = el("div");
  const board = new Board(states[0]);
  const playOn = playOnButton();
  const standing = new Set(standingStates(states[states.length - 1]));
  const advice = new AdvicePanel();
  /** @type {Decision[]} */
  let mistakes = [];
  let version = 1;
  let timer = 0;
  let addressTimer = 0;

  const scrubber = el("input", { type: "range", min: 1, max: states.length });
  const previous = el(
    "button",
    { "aria-keyshortcuts": "ArrowLeft", onclick: () => step(-1) },
    "Back",
  );
  const next = el("button", { "aria-keyshortcuts": "ArrowRight", onclick: () => step(1) }, "Next");
  const playing = el(
    "button",
    { class: "gold", onclick: () => (timer ? pause() : play()) },
    "Play",
  );
  scrubber.ariaLabel = "Position in the game";
  scrubber.oninput = () => {
    pause();
    show(scrubber.valueAsNumber);
  };

  /** @param {number} wanted */
  function show(wanted) {
    version = Math.min(Math.max(Math.trunc(wanted) || 1, 1), states.length);
    const state = states[version - 1];
    const prompt = describeEvent(state, sheet) ?? [];
    const place = `${version} of ${states.length}`;
    scrubber.value = String(version);
    scrubber.ariaValueText = `${place}. ${el("p", {}, ...prompt).textContent}`;
    board.draw(state, { prompt });
    board.felt.dataset.status = "playing"; // This keeps the felt the same size at every step.
    const mistake = mistakes.find((it) => it.version === version);
    if (mistake) advice.compare(mistake, setup.rules.pips, "Played");
    else advice.clear();
    const undone = !standing.has(state) && state.last.type !== "move_undone";
    fill(board.corner, `${undone ? "Undone later" : "Replay"}: ${place}`);
    playOn.draw(state);
    enable(previous, version > 1);
    enable(next, version < states.length);
    updateAddress();
  }

  /** @param {number} by */
  function step(by) {
    pause();
    show(version + by);
    announce(...(describeEvent(states[version - 1], sheet) ?? []));
  }

  function play() {
    if (signal.aborted) return;
    if (version === states.length) show(1);
    step(1);
    if (version === states.length) return;
    playing.textContent = "Pause";
    timer = setTimeout(play, pauseAfter(events[version - 1], setup.players));
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    playing.textContent = "Play";
  }

  function updateAddress() {
    /** @type {import("../game/links.js").Fields} */
    const here = served ? { replay: id, at: version } : { log: fileKey, at: version };
    fill(link, shareField("This moment", address(here), "Copy link"));
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      if (!signal.aborted) replaceAddress(fragment(here));
    }, ADDRESS_MS);
  }

  async function loadMistakes() {
    const { decisions } = await getReview(id, signal);
    mistakes = decisions.filter(({ grade }) => grade !== "best");
    show(version);
  }

  show(start);
  const { result, turn } = states[states.length - 1];
  if (served && result && turn) loadMistakes().catch((error) => signal.aborted || notify(error));
  board.felt.append(advice.element);
  document.title = "Replay · Greed";
  const buttons = el("div", { class: "steps" }, previous, playing, next);
  const back = el("a", { class: "button", href: fragment({ game: id }) }, "Back to the game");
  const check = (served ? diceCheck : fileDiceCheck)(id, events);
  const warnings = [...check.querySelectorAll(".warning")].map((it) => it.textContent).join(" ");
  const about = card(
    "This game",
    check,
    playOn.element,
    served && link,
    el("div", { class: "row" }, served && back, downloadButton(id, events)),
  );
  const table = el(
    "div",
    { class: "table" },
    board.scores,
    el(
      "div",
      { class: "stack centre" },
      board.felt,
      el("div", { class: "dock" }, scrubber, buttons),
    ),
    el("div", { class: "stack extras" }, about),
    el("div", { class: "stack reference" }, scoringCard(rules, sheet, setup)),
  );
  const warning = warnings !== "" && el("p", { class: "warning" }, warnings);
  const screen = el("div", { class: "replay" }, warning, table);
  listenForShortcuts(screen, signal);
  return screen;
}
