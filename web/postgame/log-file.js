// Saves a game's log as a file, and opens such a file.

/** @import {GameEvent, Log} from "../api/types.js" */
import { messageOf } from "../api/client.js";
import { newUuid } from "../api/random.js";
import { checkLog } from "../api/routes.js";
import { fragment } from "../game/links.js";
import { el } from "../ui/dom.js";
import { notify } from "../ui/messages.js";

const OPENED = "greed.opened-log";

/**
 * The logs that were opened in this tab. Each has its own key in the address, so that Back finds the
 * right one. Only the latest also survives a reload, because storage is small.
 * @type {Map<string, Log>}
 */
const opened = new Map();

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

/** Decode UTF-8 or UTF-16. A log starts with ASCII or a byte-order mark, which shows which. */
function decode(/** @type {Uint8Array} */ bytes) {
  const [first, second] = bytes;
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder(first === 0xff || second === 0 ? "utf-16le" : "utf-8").decode(bytes);
}

/** @param {File} file */
async function open(file) {
  // Send the original bytes, so that the server can also report a bad encoding.
  const bytes = await file.arrayBuffer();
  await checkLog(new Blob([bytes]));
  const [key, log] = [newUuid(), JSON.parse(decode(new Uint8Array(bytes)))];
  opened.set(key, log);
  try {
    sessionStorage.setItem(OPENED, JSON.stringify({ key, log }));
  } catch {
    // The log is too large to store, so it lasts only until a reload.
  }
  location.hash = fragment({ log: key });
}

export function openLogButton() {
  const input = el("input", { type: "file", accept: ".json,application/json", hidden: true });
  input.onchange = async () => {
    const file = input.files?.[0];
    if (!file) return;
    await open(file).catch((error) => notify(`Cannot open ${file.name}. ${messageOf(error)}`));
    input.value = "";
  };
  return el("div", {}, el("button", { onclick: () => input.click() }, "Open a log…"), input);
}

/** @param {string} key @returns {Log} */
export function openedLog(key) {
  const log = opened.get(key);
  if (log) return log;
  const stored = JSON.parse(sessionStorage.getItem(OPENED) ?? "null");
  if (stored?.key === key) return stored.log;
  throw new Error("That log is no longer open in this tab. Open it again from the first page.");
}
