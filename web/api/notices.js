import { codeOf } from "./client.js";
import { connection, mayKeepOpen } from "./connection.js";
import { getNotices } from "./routes.js";
import { sleep } from "./time.js";

const WAIT_SECONDS = 20;
const POLL_SECONDS = 4;

/**
 * Call `onNews` whenever something happens in one of an account's games.
 * @param {string} key
 * @param {() => void} onNews
 * @param {AbortSignal} signal
 */
export async function followNotices(key, onNews, signal) {
  /** @type {number | undefined} */
  let after;
  let request = new AbortController();
  signal.addEventListener("abort", () => request.abort());
  connection.addEventListener("keepopen", () => request.abort(), { signal });
  while (!signal.aborted) {
    request = new AbortController();
    try {
      const page = await getNotices(key, after, mayKeepOpen() ? WAIT_SECONDS : 0, request.signal);
      after = page.next_after;
      if (page.has_more) continue;
      if (page.notices.length) onNews();
      if (mayKeepOpen()) continue;
    } catch (error) {
      if (codeOf(error) === "token_invalid") return;
      if (codeOf(error) === "cursor_expired") after = undefined;
      if (request.signal.aborted) continue;
    }
    await sleep(POLL_SECONDS);
  }
}
