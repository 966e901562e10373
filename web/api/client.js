// Sends a request to the API, and retries it if the connection fails or the server is busy.

import { ApiError as Problem } from "greed-client";
import { connection, reportFailing } from "./connection.js";
import { newUuid } from "./random.js";
import { setClock, sleep } from "./time.js";

const ATTEMPTS = 8;
const TIMEOUT_SECONDS = 15;
const RETRY_STATUSES = [429, 502, 503, 504];

export { codeOf, messageOf } from "../app/errors.js";
export { Problem };

/**
 * The idempotency keys of requests that got no answer. If the player repeats such a request, it
 * reuses its key, so the move cannot be played twice.
 * @type {Map<string, string>}
 */
const unanswered = new Map();

/**
 * @param {"GET" | "POST" | "PATCH"} method
 * @param {string} path
 * @param {object} [options]
 * @param {object} [options.body] Sent as JSON, unless it is a Blob.
 * @param {string} [options.token]
 * @param {AbortSignal} [options.signal]
 * @param {number} [options.attempts]
 * @param {number} [options.timeoutSeconds] The timeout for each attempt.
 * @param {() => void} [options.onPending] Called after each 202, which means "not ready yet".
 * @param {() => void} [options.onRetry] Called after each failed attempt that will be repeated.
 * @returns {Promise<any>}
 */
export async function request(method, path, options = {}) {
  const { token, signal, attempts = ATTEMPTS, timeoutSeconds = TIMEOUT_SECONDS } = options;
  const body = options.body instanceof Blob ? options.body : JSON.stringify(options.body);
  const identity = JSON.stringify([path, token, body]);
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (method === "POST") {
    const key = unanswered.get(identity) ?? newUuid();
    unanswered.set(identity, key);
    headers.set("Idempotency-Key", key);
  }

  try {
    for (let failures = 0; ; ) {
      const reply = await send(path, { method, headers, body, signal }, timeoutSeconds);
      signal?.throwIfAborted();
      if (reply?.status === 202) {
        options.onPending?.();
        await sleep(reply.retryAfter || 1);
      } else if (reply && !RETRY_STATUSES.includes(reply.status)) {
        unanswered.delete(identity);
        connection.dispatchEvent(new Event("answered"));
        if (reply.status < 400 && reply.body) return reply.body;
        throw new Problem(reply.body ?? { detail: `The server answered ${reply.status}.` });
      } else if (++failures < attempts) {
        reportFailing(headers, true);
        options.onRetry?.();
        await sleep(reply?.retryAfter || Math.min(2 ** failures / 8, 5));
      } else {
        const detail = "The server cannot be reached. Check the connection, then try again.";
        throw new Problem(reply?.body ?? { code: "unreachable", detail });
      }
    }
  } finally {
    reportFailing(headers, false);
  }
}

/**
 * Make one attempt. Return null if the request or its reply was lost.
 * @param {string} path
 * @param {RequestInit} init
 * @param {number} timeoutSeconds
 */
async function send(path, init, timeoutSeconds) {
  try {
    const timeout = AbortSignal.timeout(timeoutSeconds * 1000);
    const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
    const sentAt = Date.now();
    const response = await fetch(path, { ...init, signal, cache: "no-store" });
    setClock(response, sentAt);
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const text = await response.text();
    return {
      status: response.status,
      retryAfter: Number(response.headers.get("Retry-After")),
      body: isJson && text ? JSON.parse(text) : null,
    };
  } catch {
    return null;
  }
}
