// Error messages for the player, and announcements for screen readers.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { client } from "../app/client.js";
import { isOutage, messageOf } from "../app/errors.js";

const ANNOUNCEMENTS_KEPT = 8;
const BRIEF_NOTICE_MS = 4000;

const notice = signal<{ text: string; isOutage: boolean } | null>(null);
const announcements = signal<{ key: number; words: ComponentChildren[] }[]>([]);
const reconnecting = signal(false);

client.addEventListener("status", () => {
  reconnecting.value = client.reconnecting;
  // A request that gives up shows its error after this, so only a recovery clears one.
  if (!client.reconnecting && notice.value?.isOutage) clearNotice();
});

// An error is about the player's last action, so their next action clears it.
for (const type of ["click", "change"]) {
  const clear = ({ target }: Event) =>
    target instanceof Element && target.closest("button, input, select") && clearNotice();
  addEventListener(type, clear, { capture: true });
}

/** Show an error or a sentence until the player does something else, or the outage is over. */
export function notify(error: unknown) {
  notice.value = { text: messageOf(error), isOutage: isOutage(error) };
}

/** Show a sentence that needs no answer, and clear it once there has been time to read it. */
export function notifyBriefly(text: string) {
  notify(text);
  const shown = notice.peek();
  setTimeout(() => notice.peek() === shown && clearNotice(), BRIEF_NOTICE_MS);
}

export function clearNotice() {
  notice.value = null;
}

/** Send text to screen readers. */
export function announce(...words: ComponentChildren[]) {
  const earlier = announcements.peek();
  const key = (earlier.at(-1)?.key ?? 0) + 1;
  announcements.value = [...earlier, { key, words }].slice(-ANNOUNCEMENTS_KEPT);
}

export function Messages() {
  return (
    <>
      <div class="notices">
        <p id="connection" role="status">
          {reconnecting.value && "Reconnecting…"}
        </p>
        <div id="notice" role="alert">
          {notice.value && (
            <>
              <span>{notice.value.text}</span>
              <button type="button" class="quiet" onClick={clearNotice}>
                Dismiss
              </button>
            </>
          )}
        </div>
      </div>
      <div id="announcer" class="unseen" aria-live="polite">
        {announcements.value.map(({ key, words }) => (
          <p key={key}>{words}</p>
        ))}
      </div>
    </>
  );
}
