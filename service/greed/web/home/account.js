// Taking the account to another device.

import { codeOf } from "../api/client.js";
import { getAccount } from "../api/routes.js";
import { address } from "../game/links.js";
import { formerAccounts, saveAccount, savedAccount, savePreference } from "../game/saved.js";
import { card, el } from "../parts/dom.js";
import { shareField } from "../parts/share.js";

const CURRENT =
  "Open it on your other device, and keep a copy: it is the only way back if this browser’s data is cleared. Whoever has it can play as you.";
const FORMER =
  "The server did not know this account when it was last used. If the server gets its data back, open this link to return to it.";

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
 * Where an account's link leads. It asks first, so that a stranger's link cannot take a device over.
 * @param {string} key
 */
export async function accountScreen(key) {
  const invalid = new Error("This account link opens nothing here. Check that it is whole.");
  if (!/^[!-~]+$/.test(key)) throw invalid;
  const account = await getAccount(key).catch((error) => {
    throw codeOf(error).startsWith("token_") ? invalid : error;
  });
  const old = savedAccount();
  const replaced = old && old.id !== account.id ? old : null;
  // Unlike a link, this leaves the key out of the tab's history.
  const leave = () => location.replace("#new");

  function accept() {
    saveAccount({ ...account, key });
    savePreference("name", account.name);
    leave();
  }

  const loss = "This device has another account. To come back to that one, copy its link first.";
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
