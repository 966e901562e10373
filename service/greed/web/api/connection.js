// How this window stands with the server.

/** Fires `answered` for each reply, `trouble` when that changes, and `hold` when `mayHold` does. */
export const connection = new EventTarget();

/** @type {Set<object>} */
const troubled = new Set();

/** @param {object} source A request or a feed. @param {boolean} failing */
export function reportTrouble(source, failing) {
  if (failing) troubled.add(source);
  else troubled.delete(source);
  connection.dispatchEvent(new Event("trouble"));
}

export const inTrouble = () => troubled.size > 0;

// A browser has six connections for a host, so six windows that each held one would block every
// move. The window last used holds one, and the rest poll. Web Locks would need HTTPS.
const windows = new BroadcastChannel("greed.last-used");
let usedAt = 0;
let lastUsed = false;

/** Whether this window may keep a request open. */
export const mayHold = () => lastUsed && !document.hidden;

/** @param {boolean} last */
function setLastUsed(last) {
  lastUsed = last;
  connection.dispatchEvent(new Event("hold"));
}

function use() {
  if (lastUsed || document.hidden) return;
  usedAt = Date.now();
  windows.postMessage(usedAt);
  setLastUsed(true);
}

windows.onmessage = (/** @type {MessageEvent} */ { data }) =>
  lastUsed && data >= usedAt && setLastUsed(false);
document.addEventListener("visibilitychange", () => (document.hidden ? setLastUsed(false) : use()));
for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, use);
use();
