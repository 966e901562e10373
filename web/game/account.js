// This browser's account, which is created the first time that it creates or joins a game.

import { codeOf } from "../api/client.js";
import { createAccount, renameAccount } from "../api/routes.js";
import {
  formerAccounts,
  saveAccount,
  savedAccount,
  saveFormerAccounts,
  savePreference,
} from "./storage.js";

// The name of an account whose player has not typed one.
export const NO_NAME = "Player 1";

/**
 * Move a key that the server refused to the list of former accounts. It is not deleted, because the
 * server may be restored from a backup and this may be the only copy.
 * @param {string} key
 */
export function retireKey(key) {
  const account = savedAccount();
  if (account?.key !== key) return;
  saveFormerAccounts([account, ...formerAccounts().filter((former) => former.key !== key)]);
  saveAccount(null);
}

/**
 * Return the account's key, creating the account if necessary. Return undefined if that fails,
 * since a game does not need an account.
 * @param {string} name
 */
async function keyFor(name) {
  if (!savedAccount()) {
    const made = await createAccount(name || NO_NAME).catch(() => null);
    // Another window may have made one meanwhile.
    if (made && !savedAccount()) saveAccount({ ...made.account, key: made.key });
  }
  return savedAccount()?.key;
}

/**
 * Rename the account, and offer that name for this device's next games.
 * @param {string} key
 * @param {string} name
 */
export async function rename(key, name) {
  const account = await renameAccount(key, name);
  if (savedAccount()?.key === key) saveAccount({ ...account, key });
  savePreference("name", account.name);
}

/**
 * Remember a name that the server has accepted in a game, and give it to the account.
 * @param {string} name
 */
async function adopt(name) {
  savePreference("name", name);
  const account = savedAccount();
  // If this fails, the next game tries again.
  if (account && account.name !== name) await rename(account.key, name).catch(() => null);
}

/**
 * Call `send` with the account's key. If the key is refused, try once more with a new account.
 * @template T
 * @param {string} name What the player typed as their own name, or "". The account takes it.
 * @param {(key?: string) => Promise<T>} send
 */
export async function withAccount(name, send) {
  const key = await keyFor(name);
  const reply = await send(key).catch(async (error) => {
    if (!key || codeOf(error) !== "token_invalid") throw error;
    retireKey(key);
    return send(await keyFor(name));
  });
  if (name) await adopt(name);
  return reply;
}

/**
 * Return whether a seat or a row of the standings belongs to this browser's player. One with a
 * `ref` does not: it belongs to a user of some other program that shares the account.
 * @param {{account?: string | null, ref?: string | null}} [holder]
 */
export function isMe(holder) {
  return Boolean(holder?.account) && holder?.account === savedAccount()?.id && !holder?.ref;
}
