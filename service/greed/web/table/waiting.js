/** @import {Rules, ScoreSheet} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Match} from "./match.js" */
import { codeOf, messageOf, Problem } from "../api/client.js";
import { cancelGame, joinGame } from "../api/routes.js";
import { isMe, withAccount } from "../game/account.js";
import { address, fragment, replaceAddress } from "../game/links.js";
import { isStandard } from "../game/score-sheet.js";
import { cancelCredential, playAgain, rematchSeats } from "../game/seats.js";
import { preference, savedGame, saveGame, savePreference, saveSeats } from "../game/storage.js";
import { card, el, fill, oneAtATime } from "../ui/dom.js";
import { clearErrors, nameError, showError } from "../ui/form-errors.js";
import { notify } from "../ui/messages.js";
import { rulesSummary, scoringTable } from "../ui/rules.js";
import { shareField } from "../ui/share.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
const PLAYER_MESSAGES = new Map([
  ["invite_invalid", "To join, you need the complete invite link."],
  ["game_full", "Somebody else took the last seat. You can still watch."],
  ["game_started", "The game has already started."],
  ["game_finished", "This game was cancelled."],
]);

/** @param {unknown} error */
const reword = (error) => PLAYER_MESSAGES.get(codeOf(error)) ?? messageOf(error);

/**
 * @param {Match} match
 * @param {string | null} invite
 * @param {string} title
 * @param {Child[]} about
 */
function joinForm(match, invite, title, about) {
  const name = el("input", { value: preference("name"), autocomplete: "nickname", dir: "auto" });

  const join = oneAtATime(async () => {
    clearErrors(form);
    try {
      const body = { name: name.value, invite };
      const reply = await withAccount(name.value, (key) => joinGame(match.id, body, key));
      saveSeats({ ...reply, invite });
      savePreference("name", name.value.trim());
      match.refresh();
      match.feed.poll();
    } catch (error) {
      const fault = error instanceof Problem && error.errors.name?.[0];
      if (form.isConnected) showError(name, fault ? nameError(fault) : reword(error));
      else notify(reword(error));
    }
  });

  const form = el(
    "form",
    { class: "card", "aria-label": title },
    el("h2", {}, title),
    ...about,
    el(
      "div",
      { class: "field-row" },
      el("label", {}, "Your name", name),
      el("button", { class: "gold" }, "Join game"),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    join();
  };
  return form;
}

/** @param {string} game @param {string | null} invite */
function inviteCard(game, invite) {
  return card(
    "Invite the others",
    el("p", { class: "small" }, "The game starts when the last open seat is taken."),
    shareField("Invite link", address(invite ? { game, invite } : { game })),
    LOOPBACK.test(location.hostname) &&
      el(
        "p",
        { class: "small" },
        "This address works only on this computer. For other devices, run ",
        el("code", {}, "greed serve --host 0.0.0.0"),
        " and put this computer’s network address in the link.",
      ),
  );
}

/** @param {string} text @param {string} style @param {() => Promise<unknown>} action */
function actionButton(text, style, action) {
  const onclick = oneAtATime(() => action().catch((error) => notify(reword(error))));
  return el("button", { class: style, onclick }, text);
}

/**
 * Build what is shown before a game starts: the join form, the invite link and the Cancel button.
 * @param {Match} match
 * @param {Rules} rules
 * @param {ScoreSheet} sheet
 * @param {string | null} offered The invite in the address.
 */
export function waitingRoom(match, rules, sheet, offered) {
  const { id } = match;
  const { setup } = match.state;
  const [body, exit] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
  const element = el("div", { class: "stack waiting-room" }, body, exit);
  const invite = () => offered ?? savedGame(id).invite;
  const about = () => [
    el("p", { class: "house-rules" }, rulesSummary(rules, setup)),
    !isStandard(rules, setup.rules) &&
      el("details", {}, el("summary", {}, "What scores here"), ...scoringTable(sheet)),
  ];
  const accept = () => playAgain(setup.rematch_of ?? "", rematchSeats(match.state));
  let shown = "";
  let wantsToJoin = offered !== null;

  const CARDS = {
    none: () => null,
    full: () => card("This game is full", el("p", {}, "Every seat is taken. You can watch.")),
    rematch: () =>
      card("A rematch?", ...about(), actionButton("Accept the rematch", "gold", accept)),
    challenged: () => joinForm(match, null, "You have been challenged", about()),
    joining: () => joinForm(match, invite(), "Take a seat", about()),
    inviting: () => inviteCard(id, invite()),
    seated: () => card("You are seated", el("p", {}, "The game starts when everyone has joined.")),
    watching: () => card("Watching", el("p", {}, "To take a seat, ask for the invite link.")),
  };

  /** @returns {keyof CARDS} */
  function currentCard() {
    const { state, mySeats } = match;
    const missedOut = wantsToJoin && !mySeats.length;
    if (state.status !== "waiting") return missedOut && state.turn ? "full" : "none";
    if (rematchSeats(state).length) return "rematch";
    const open = state.players.filter((player) => player.kind === "open");
    if (open.some((player) => isMe(player.reserved_for))) return "challenged";
    const welcome = (invite() !== null || setup.public) && open.some((it) => !it.reserved_for);
    if (mySeats.length) return welcome ? "inviting" : "seated";
    return welcome ? "joining" : missedOut ? "full" : "watching";
  }

  async function cancel() {
    const credential = cancelCredential(match.state);
    if (credential) match.feed.add((await cancelGame(id, credential)).events);
  }

  function draw() {
    if (offered !== null && match.mySeats.length) {
      saveGame(id, { invite: savedGame(id).invite ?? offered });
      offered = null;
      // Remove the invite from the address bar, so that a copied address only lets people watch.
      replaceAddress(fragment({ game: id }));
    }
    const now = currentCard();
    if (now === shown) return;
    shown = now;
    wantsToJoin ||= now === "joining";
    element.hidden = now === "none";
    fill(body, CARDS[now]());
    const text = ["rematch", "challenged"].includes(now) ? "Decline" : "Cancel the game";
    fill(exit, cancelCredential(match.state) && actionButton(text, "quiet danger", cancel));
  }

  return { element, draw };
}
