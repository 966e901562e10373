// Shows the link that signs another device in to this account, and the screen that it opens.

import { codeOf } from "../api/client.js";
import { getAccount } from "../api/routes.js";
import { address } from "../game/links.js";
import { formerAccounts, saveAccount, savedAccount, savePreference } from "../game/storage.js";
import { card, el } from "../ui/dom.js";
import { shareField } from "../ui/share.js";

const CURRENT =
  "Open this link on your other device. Keep a copy too: if this browser’s data is cleared, it is the only way to get your account back. Anyone who has the link can play as you.";
const FORMER =
  "The server did not recognise this account the last time that you used it. If the server’s data is restored, open this link to use the account again.";

/** @param {string} summary @param {string} name @param {string} key @param {string} note */
function foldedLink(summary, name, key, note) {
  return el(
    "details",
    {},
    el("summary", {}, summary),
    shareField(name, address({ account: key })),
    el("p", { class: "small" }, note),
  );
}

export function accountCard() {
  const key = savedAccount()?.key;
  const links = formerAccounts()
    .filter((former) => former.key !== key)
    .map((it) => foldedLink(`Former account: ${it.name}`, "Former account’s link", it.key, FORMER));
  if (key) links.unshift(foldedLink("Use it on another device", "Account link", key, CURRENT));
  return links.length ? card("Your account", ...links) : null;
}

/**
 * Ask before switching accounts, so that a stranger's link cannot take over this device.
 * @param {string} key
 */
export async function accountScreen(key) {
  const invalid = new Error(
    "This account link does not work on this server. Check that you copied all of it.",
  );
  if (!/^[!-~]+$/.test(key)) throw invalid;
  const account = await getAccount(key).catch((error) => {
    throw codeOf(error).startsWith("token_") ? invalid : error;
  });
  const old = savedAccount();
  const replaced = old && old.id !== account.id ? old : null;
  // Unlike following a link, this keeps the key out of the tab's history.
  const leave = () => location.replace("#new");

  function accept() {
    saveAccount({ ...account, key });
    savePreference("name", account.name);
    leave();
  }

  const loss =
    "This device already has a different account. If you want to use it again later, copy its link first.";
  return el(
    "section",
    { class: "card failure" },
    el("h1", {}, "Play here as ", el("bdi", {}, account.name), "?"),
    el("p", {}, "This device will share that account’s games and record."),
    replaced && el("p", {}, loss),
    replaced && shareField("The other account’s link", address({ account: replaced.key })),
    el(
      "div",
      { class: "row" },
      el("button", { class: "gold", onclick: accept }, "Use this account"),
      el("button", { onclick: leave }, "Not now"),
    ),
  );
}
