// The account's card on the first page, and the screen that its link opens on another device.

import { codeOf, messageOf, Problem } from "../api/client.js";
import { getAccount } from "../api/routes.js";
import { rename } from "../game/account.js";
import { address } from "../game/links.js";
import { formerAccounts, saveAccount, savedAccount, savePreference } from "../game/storage.js";
import { card, el, fill, folded, oneAtATime } from "../ui/dom.js";
import { clearErrors, nameError, showError } from "../ui/form-errors.js";
import { shareField } from "../ui/share.js";

const CURRENT =
  "Open this link on your other device. Keep a copy too: if this browser’s data is cleared, it is the only way to get your account back. Anyone who has the link can play as you.";
const FORMER =
  "The server did not recognise this account the last time that you used it. If the server’s data is restored, open this link to use the account again.";

/** @param {string} summary @param {string} name @param {string} key @param {string} note */
function foldedLink(summary, name, key, note) {
  return folded(
    summary,
    shareField(name, address({ account: key })),
    el("p", { class: "small" }, note),
  );
}

/** @param {string} key @param {() => void} onRenamed */
function renameForm(key, onRenamed) {
  const name = el("input", {
    value: savedAccount()?.name ?? "",
    autocomplete: "nickname",
    dir: "auto",
  });
  const done = el("p", { class: "small", role: "status" });
  const save = oneAtATime(async () => {
    clearErrors(form);
    fill(done);
    try {
      await rename(key, name.value);
      fill(done, "Renamed. Games that have already started keep the old name.");
      onRenamed();
    } catch (error) {
      const fault = error instanceof Problem && error.errors.name?.[0];
      showError(name, fault ? nameError(fault) : messageOf(error));
    }
  });
  const row = el(
    "div",
    { class: "field-row" },
    el("label", {}, "Account name", name),
    el("button", {}, "Rename"),
  );
  const form = el("form", { class: "stack" }, row, done);
  form.onsubmit = (event) => {
    event.preventDefault();
    save();
  };
  return form;
}

/** @param {() => void} onRenamed */
export function accountCard(onRenamed) {
  const key = savedAccount()?.key;
  const links = formerAccounts()
    .filter((former) => former.key !== key)
    .map((it) => foldedLink(`Former account: ${it.name}`, "Former account’s link", it.key, FORMER));
  if (key) links.unshift(foldedLink("Use it on another device", "Account link", key, CURRENT));
  return links.length ? card("Your account", key && renameForm(key, onRenamed), ...links) : null;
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
