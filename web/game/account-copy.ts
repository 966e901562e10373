// Keeps a copy of the account in a cookie that the server sets. Safari deletes local storage after
// a week without a visit, but keeps such cookies.

import { effect } from "@preact/signals";
import { formerAccounts, type SavedAccount, saveAccount, savedAccount } from "./storage.js";

// This is the web table's own route and not part of the API, so the client has no method for it.
const COPY = "web/account/copy";
const TIMEOUT_MS = 8000;

/** Renew the copy now, and whenever the account changes. */
export function keepCopy() {
  let kept = "";
  effect(() => {
    const saved = savedAccount();
    if (!saved) return;
    const account = { id: saved.id, name: saved.name, key: saved.key };
    const body = JSON.stringify({ account, https: location.protocol === "https:" });
    if (body === kept) return;
    kept = body;
    // If this fails, the next visit renews it.
    fetch(COPY, { method: "PUT", body, keepalive: true }).catch(() => {});
  });
}

/** If local storage has no account, take it from the copy. Throw if the server does not answer. */
export async function restoreAccount() {
  if (savedAccount()) return;
  const reply = await fetch(COPY, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (reply.status >= 500) throw new Error("The server is unavailable.");
  const copy: SavedAccount | null = reply.ok ? await reply.json() : null;
  const wasRefused = formerAccounts().some(({ key }) => key === copy?.key);
  if (copy && !wasRefused && !savedAccount()) saveAccount(copy);
}
