// Drawn from the events alone, so a log from any server will do.

/** @import {GameEvent} from "../api/types.js" */
import { getRules } from "../api/routes.js";
import { address, fragment } from "../game/links.js";
import { loadLog } from "../game/log.js";
import { scenesOf } from "../game/scene.js";
import { scoreSheet } from "../game/score-sheet.js";
import { LOST_MOVES } from "../game/witness.js";
import { Board } from "../parts/board.js";
import { card, el, enable, fill } from "../parts/dom.js";
import { announce, notify } from "../parts/notices.js";
import { scoringCard } from "../parts/reference.js";
import { shareField } from "../parts/share.js";
import { listenForShortcuts } from "../parts/shortcuts.js";
import { tell } from "../parts/words.js";
import { holdFor } from "../table/pacer.js";
import { downloadButton, openedLog } from "./log-file.js";
import { diceVerdict, fileVerdict } from "./verdict.js";

// Safari refuses more than 100 changes of the address in 10 s.
const ADDRESS_MS = 120;

/** @param {string} id @param {number} version Where to begin. @param {AbortSignal} signal */
export async function replayScreen(id, version, signal) {
  const { events, lost } = await loadLog(id);
  if (lost) notify(LOST_MOVES);
  return replay(events, version, true, signal);
}

/** @param {number} version @param {AbortSignal} signal */
export async function openedLogScreen(version, signal) {
  return replay(openedLog().events, version, false, signal);
}

/**
 * @param {GameEvent[]} events
 * @param {number} start
 * @param {boolean} served Whether the log is the server's own, and not a file.
 * @param {AbortSignal} signal
 */
async function replay(events, start, served, signal) {
  const rules = await getRules();
  const scenes = scenesOf(events);
  const { setup } = scenes[0];
  const sheet = await scoreSheet(rules, setup.rules);
  const id = setup.game_id;
  const link = shareField("This moment", "", "Copy link");
  const board = new Board(scenes[0]);
  let version = 1;
  let timer = 0;
  let addressTimer = 0;

  const scrubber = el("input", { type: "range", min: 1, max: scenes.length });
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
    version = Math.min(Math.max(Math.trunc(wanted) || 1, 1), scenes.length);
    const scene = scenes[version - 1];
    const prompt = tell(scene, sheet) ?? [];
    const place = `${version} of ${scenes.length}`;
    scrubber.value = String(version);
    scrubber.ariaValueText = `${place}. ${el("p", {}, ...prompt).textContent}`;
    board.draw(scene, { prompt });
    fill(board.corner, `Replay: ${place}`);
    enable(previous, version > 1);
    enable(next, version < scenes.length);
    followInAddress();
  }

  /** @param {number} by */
  function step(by) {
    pause();
    show(version + by);
    announce(...(tell(scenes[version - 1], sheet) ?? []));
  }

  function play() {
    if (signal.aborted) return;
    if (version === scenes.length) show(1);
    step(1);
    if (version === scenes.length) return;
    playing.textContent = "Pause";
    timer = setTimeout(play, holdFor(events[version - 1], setup.players));
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    playing.textContent = "Play";
  }

  function followInAddress() {
    /** @type {import("../game/links.js").Fields} */
    const here = served ? { replay: id, at: version } : { log: "", at: version };
    link.change(address(here));
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      if (!signal.aborted) history.replaceState(null, "", fragment(here));
    }, ADDRESS_MS);
  }

  show(start);
  document.title = "Replay · Greed";
  const buttons = el("div", { class: "steps" }, previous, playing, next);
  const back = el("a", { class: "button", href: fragment({ game: id }) }, "Back to the game");
  const about = card(
    "This game",
    (served ? diceVerdict : fileVerdict)(id, events),
    served && link,
    el("div", { class: "row" }, served && back, downloadButton(id, events)),
  );
  const screen = el(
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
  listenForShortcuts(screen, signal);
  return screen;
}
