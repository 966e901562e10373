// This browser's account, which is created the first time that it creates or joins a game.

import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { restoreAccount } from "./account-copy.js";
import {
  formerAccounts,
  preference,
  saveAccount,
  savedAccount,
  saveFormerAccounts,
  savePreference,
} from "./storage.js";

/** The name of an account whose player has not typed one. */
export const NO_NAME = "Player 1";

/** Return the name to offer for a new seat: the account's, or else the last one typed, or "". */
export function ownName() {
  const name = savedAccount()?.name;
  return name && name !== NO_NAME ? name : preference("name");
}

/**
 * Move a key that the server refused to the list of former accounts. It is not deleted, because the
 * server may be restored from a backup and this may be the only copy.
 */
export function retireKey(key: string) {
  const account = savedAccount();
  if (account?.key !== key) return;
  saveFormerAccounts([account, ...formerAccounts().filter((former) => former.key !== key)]);
  saveAccount(null);
}

/** Read the account's name again, since another device may have changed it. */
export async function refreshAccount() {
  const before = savedAccount();
  if (!before) return;
  const { key } = before;
  const account = await client.getAccount({ token: key, retrySeconds: 0 }).catch(() => null);
  const unchanged = savedAccount()?.key === key && savedAccount()?.name === before.name;
  if (account && account.name !== before.name && unchanged) saveAccount({ ...account, key });
}

export async function rename(key: string, name: string) {
  const account = await client.renameAccount({ name }, { token: key, retrySeconds: 0 });
  savePreference("name", account.name);
  if (savedAccount()?.key === key) saveAccount({ ...account, key });
}

/** The key of an account that this page created for a game, until the server accepts that game. */
let unusedKey: string | undefined;

/**
 * Return the account's key, creating the account if necessary. Return undefined if that fails,
 * since a game does not need an account.
 */
async function keyFor(name: string) {
  try {
    // A new account would overwrite the copy, which an earlier attempt may have failed to read.
    await restoreAccount();
    if (!savedAccount()) {
      const made = await client.createAccount({ name: name || NO_NAME }, { retrySeconds: 0 });
      // Another window may have made one meanwhile.
      if (!savedAccount()) saveAccount({ ...made.account, key: made.key });
      unusedKey = made.key;
    }
  } catch {
    // The game's own request reports a bad name or a lost connection.
  }
  return savedAccount()?.key;
}

/**
 * Call `send` with the account's key. If the key is refused, try once more with a new account.
 * `name` is what the player typed as their own, or "". It names a new account, and never renames
 * an existing one.
 */
export async function withAccount<Reply>(name: string, send: (key?: string) => Promise<Reply>) {
  const key = await keyFor(name);
  const reply = await send(key).catch(async (error) => {
    if (!key || codeOf(error) !== "token_invalid") throw error;
    retireKey(key);
    return send(await keyFor(name));
  });
  if (name) savePreference("name", name);
  const account = savedAccount();
  // The game may have refused the name that the account was created with, such as a rival's.
  if (name && account && account.key === unusedKey && account.name !== name) {
    await rename(account.key, name).catch(() => {});
  }
  unusedKey = undefined;
  return reply;
}

/**
 * Return whether a seat or a row of the standings belongs to this browser's player. One with a
 * `ref` does not: it belongs to a user of some other program that shares the account.
 */
export function isMe(holder?: { account?: string | null; ref?: string | null }) {
  return Boolean(holder?.account) && holder?.account === savedAccount()?.id && !holder?.ref;
}
