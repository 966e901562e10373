// This browser's account, which it gets the first time that it plays.

import { codeOf } from "../api/client.js";
import { createAccount } from "../api/routes.js";
import { formerAccounts, saveAccount, savedAccount, saveFormerAccounts } from "./saved.js";

/**
 * A server that has been emptied, or a key that has been replaced, leaves a key that opens nothing.
 * It is kept, since the server may get its data back and this may be the only copy.
 * @param {string} key
 */
export function retireKey(key) {
  const account = savedAccount();
  if (account?.key !== key) return;
  saveFormerAccounts([account, ...formerAccounts().filter((former) => former.key !== key)]);
  saveAccount(null);
}

/** A game does not need an account, so a refusal here stops nothing. @param {string} name */
async function keyFor(name) {
  if (!savedAccount()) {
    const made = await createAccount(name).catch(() => null);
    // Another window may have made one meanwhile.
    if (made && !savedAccount()) saveAccount({ ...made.account, key: made.key });
  }
  return savedAccount()?.key;
}

/**
 * Creates or joins a game with the account's key.
 * @template T
 * @param {string} name For the account, if it has to be made.
 * @param {(key?: string) => Promise<T>} send
 */
export async function withAccount(name, send) {
  const key = await keyFor(name);
  try {
    return await send(key);
  } catch (error) {
    if (!key || codeOf(error) !== "token_invalid") throw error;
    retireKey(key);
    return send(await keyFor(name));
  }
}

/**
 * Whether a seat or a row is this browser's. With a `ref`, it is a member's in some other program.
 * @param {{account?: string | null, ref?: string | null}} [holder]
 */
export function isMe(holder) {
  return Boolean(holder?.account) && holder?.account === savedAccount()?.id && !holder?.ref;
}
