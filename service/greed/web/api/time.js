// The server's clock decides a deadline, whatever this device's says.

/** @type {number | null} The most that the server's clock can be ahead of this device's. */
let ahead = null;

/** The latest that it can be on the server, so that a countdown never promises too much. */
export function serverNow() {
  return Date.now() + (ahead ?? 0);
}

/**
 * A `Date` header has whole seconds, and was written at some moment since the request was sent.
 * Each reply can therefore narrow the gap.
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
