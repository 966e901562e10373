/**
 * Keep the screen awake until the signal aborts. Browsers allow this only over HTTPS or on
 * localhost, and may refuse when the battery is low.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  async function request() {
    if (document.hidden || signal.aborted) return;
    const lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
    else signal.addEventListener("abort", () => lock?.release());
  }
  // The browser drops the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", request, { signal });
  request();
}
