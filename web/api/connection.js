// Tracks whether the server is reachable, and whether this window may keep a request open.

/**
 * Fires `answered` after each reply, `status` when `isReconnecting()` may have changed, and
 * `keepopen` when `mayKeepOpen()` may have.
 */
export const connection = new EventTarget();

/** @type {Set<object>} */
const failingSources = new Set();

/** @param {object} source A request or a feed. @param {boolean} failing */
export function reportFailing(source, failing) {
  if (failing) failingSources.add(source);
  else failingSources.delete(source);
  connection.dispatchEvent(new Event("status"));
}

export const isReconnecting = () => failingSources.size > 0;

// A browser allows six connections to a host, so six windows with open streams would block every
// move. Only the window that was used last keeps one open, and the others poll. They agree over a
// BroadcastChannel, because Web Locks need HTTPS.
const windows = new BroadcastChannel("greed.last-used");
let usedAt = 0;
let lastUsed = false;

export const mayKeepOpen = () => lastUsed && !document.hidden;

/** @param {boolean} last */
function setLastUsed(last) {
  lastUsed = last;
  connection.dispatchEvent(new Event("keepopen"));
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
