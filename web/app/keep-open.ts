// A browser allows six connections to a host, so six windows with long polls would block every
// move. Only the window that was used last keeps requests open, and the others poll. They agree
// over a BroadcastChannel, because Web Locks need HTTPS.

import { signal } from "@preact/signals";

/**
 * Whether this window was used after all the others. It stays true while the window is hidden,
 * because browsers slow a hidden window's timers, and polling would make a notification late.
 */
export const mayKeepOpen = signal(false);

const windows = new BroadcastChannel("greed.last-used");
let usedAt = 0;

function use() {
  if (mayKeepOpen.peek() || document.hidden) return;
  usedAt = Date.now();
  windows.postMessage(usedAt);
  mayKeepOpen.value = true;
}

windows.onmessage = ({ data }) => {
  if (data >= usedAt) mayKeepOpen.value = false;
};
document.addEventListener("visibilitychange", use);
for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, use);
use();
