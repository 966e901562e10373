// A browser allows six connections to a host, so six windows with long polls would block every
// move. Only the window that was used last keeps requests open, and the others poll. They agree
// over a BroadcastChannel, because Web Locks need HTTPS.

import { signal } from "@preact/signals";

/** Whether this window is in view, and was used after all the others. */
export const mayKeepOpen = signal(false);

const windows = new BroadcastChannel("greed.last-used");
let usedAt = 0;

function use() {
  if (mayKeepOpen.peek() || document.hidden) return;
  usedAt = Date.now();
  windows.postMessage(usedAt);
  mayKeepOpen.value = true;
}

function giveWay() {
  mayKeepOpen.value = false;
}

windows.onmessage = ({ data }) => data >= usedAt && giveWay();
document.addEventListener("visibilitychange", () => (document.hidden ? giveWay() : use()));
for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, use);
use();
