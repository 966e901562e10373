import { useLayoutEffect } from "preact/hooks";

/**
 * Keep the screen awake while `wanted`. Browsers allow this only over HTTPS or on localhost, and
 * may refuse when the battery is low.
 */
export function useWakeLock(wanted: boolean) {
  useLayoutEffect(() => {
    if (!wanted) return;
    const done = new AbortController();
    const { signal } = done;
    let lock: WakeLockSentinel | null | undefined;
    let asking = false;

    async function request() {
      if (document.hidden || asking || (lock && !lock.released)) return;
      asking = true;
      lock = await navigator.wakeLock?.request("screen").catch(() => null);
      asking = false;
      if (signal.aborted) lock?.release();
    }

    // The browser drops the lock whenever the page is hidden, and Safari grants the first lock
    // only on a tap.
    for (const type of ["visibilitychange", "click", "keydown"]) {
      document.addEventListener(type, request, { signal });
    }
    request();
    return () => {
      done.abort();
      lock?.release();
    };
  }, [wanted]);
}
