// Estimates the server's time. Deadlines follow the server's clock, and this device's may be wrong.

/** @type {number | null} The most that the server's clock can be ahead of this device's. */
let ahead = null;

/** Return the latest possible server time, so that a countdown never shows too much time left. */
export function serverNow() {
  return Date.now() + (ahead ?? 0);
}

/**
 * Improve the estimate from a reply's `Date` header. The header is rounded down to whole seconds,
 * and was written after `sentAt`, so it gives an upper bound.
 * @param {Response} response
 * @param {number} sentAt
 */
export function setClock(response, sentAt) {
  const date = Date.parse(response.headers.get("Date") ?? "");
  if (Number.isNaN(date)) return;
  const most = date + 1000 - sentAt;
  const clockWasReset = serverNow() < date;
  ahead = ahead === null || clockWasReset ? most : Math.min(ahead, most);
}

/** @param {number} seconds */
export function sleep(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}
