/** @import {GameEvent, Log} from "../api/types.js" */
import { explain } from "../api/client.js";
import { checkLog } from "../api/routes.js";
import { el } from "../parts/dom.js";
import { notify } from "../parts/notices.js";

const OPENED = "greed.opened-log";

/** @type {Log | null} */
let opened = null;

/** @param {string} id @param {GameEvent[]} events */
export function downloadButton(id, events) {
  function download() {
    const text = JSON.stringify({ format: "greed-log/1", events });
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    el("a", { href, download: `greed-${id}.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  return el("button", { onclick: download }, "Download log");
}

/** A log is in UTF-8 or UTF-16. Its first character is ASCII, or a byte-order mark. */
function decode(/** @type {Uint8Array} */ bytes) {
  const [first, second] = bytes;
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder(first === 0xff || second === 0 ? "utf-16le" : "utf-8").decode(bytes);
}

/** @param {File} file */
async function open(file) {
  // The server gets the file's own bytes, so that it can say what is wrong with them.
  const bytes = await file.arrayBuffer();
  await checkLog(new Blob([bytes]));
  const text = decode(new Uint8Array(bytes));
  opened = JSON.parse(text);
  try {
    sessionStorage.setItem(OPENED, text);
  } catch {
    // Too large to outlast a reload, which must then not show an earlier log in its place.
    sessionStorage.removeItem(OPENED);
  } finally {
    location.hash = "#log";
  }
}

export function openLogButton() {
  const input = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    await open(file).catch((error) => notify(`Cannot open ${file.name}. ${explain(error)}`));
    input.value = "";
  };
  return el("div", {}, el("button", { onclick: () => input.click() }, "Open a log…"), input);
}

/** @returns {Log} */
export function openedLog() {
  if (opened) return opened;
  const text = sessionStorage.getItem(OPENED);
  if (!text) throw new Error("No log is open in this tab. Open one from the first page.");
  return JSON.parse(text);
}
