/** @import {Rules, ScoreSheet} from "../api/types.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Match} from "./match.js" */
import { codeOf, messageOf, Problem } from "../api/client.js";
import { joinGame } from "../api/routes.js";
import { isMe, withAccount } from "../game/account.js";
import { address, fragment, replaceAddress } from "../game/links.js";
import { isStandard } from "../game/score-sheet.js";
import { playAgain, rematchSeats } from "../game/seats.js";
import { preference, savedGame, saveGame, saveSeats } from "../game/storage.js";
import { card, el, fill, oneAtATime } from "../ui/dom.js";
import { clearErrors, nameError, showError } from "../ui/form-errors.js";
import { notify } from "../ui/messages.js";
import { rulesSummary, scoringTable } from "../ui/rules.js";
import { shareField } from "../ui/share.js";
import { cancelDialog } from "./cancel-dialog.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
const PLAYER_MESSAGES = new Map([
  ["invite_invalid", "To join, you need the complete invite link."],
  ["game_full", "Somebody else took the last seat. You can still watch."],
  ["game_started", "The game has already started."],
  ["stale_version", "Somebody has just joined or left, so the game was not cancelled."],
  ["game_finished", "This game was cancelled."],
]);

/** @param {unknown} error */
const reword = (error) => PLAYER_MESSAGES.get(codeOf(error)) ?? messageOf(error);

/**
 * @param {Match} match
 * @param {string | null} invite
 * @param {string} title
 * @param {Child[]} about
 * @param {string} [given] The name that a challenge gives this player, which they cannot change.
 */
function joinForm(match, invite, title, about, given) {
  const name = el("input", {
    value: given ?? preference("name"),
    readonly: Boolean(given),
    autocomplete: "nickname",
    dir: "auto",
  });

  const join = oneAtATime(async () => {
    clearErrors(form);
    try {
      const body = { name: name.value, invite };
      const typed = given ? "" : name.value.trim();
      const reply = await withAccount(typed, (key) => joinGame(match.id, body, key));
      saveSeats({ ...reply, invite });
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
  const body = el("div", { class: "stack" });
  const exit = cancelDialog(match, (error) => notify(reword(error)));
  const element = el("div", { class: "stack waiting-room" }, body, ...exit.elements);
  const challenge = () =>
    match.state.players.find((it) => it.kind === "open" && isMe(it.reserved_for))?.reserved_for;
  const invite = () => offered ?? savedGame(id).invite;
  const about = () => [
    el("p", { class: "house-rules" }, rulesSummary(rules, setup)),
    !isStandard(rules, setup.rules) &&
      el("details", {}, el("summary", {}, "What scores here"), ...scoringTable(sheet)),
  ];
  const accept = () =>
    playAgain(
      setup.rematch_of ?? "",
      rematchSeats({ ...match.state.setup, ...match.state, id: match.state.setup.game_id }),
    );
  let shown = "";
  let wantsToJoin = offered !== null;

  const CARDS = {
    none: () => null,
    full: () => card("This game is full", el("p", {}, "Every seat is taken. You can watch.")),
    rematch: () =>
      card("A rematch?", ...about(), actionButton("Accept the rematch", "gold", accept)),
    challenged: () => joinForm(match, null, "You have been challenged", about(), challenge()?.name),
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
    if (rematchSeats({ ...state.setup, ...state, id: state.setup.game_id }).length)
      return "rematch";
    const open = state.players.filter((player) => player.kind === "open");
    if (challenge()) return "challenged";
    const welcome = (invite() !== null || setup.public) && open.some((it) => !it.reserved_for);
    if (mySeats.length) return welcome ? "inviting" : "seated";
    return welcome ? "joining" : missedOut ? "full" : "watching";
  }

  function draw() {
    if (offered !== null && match.mySeats.length) {
      saveGame(id, { invite: savedGame(id).invite ?? offered });
      offered = null;
      // Remove the invite from the address bar, so that a copied address only lets people watch.
      replaceAddress(fragment({ game: id }));
    }
    const now = currentCard();
    exit.draw(["rematch", "challenged"].includes(now));
    if (now === shown) return;
    shown = now;
    wantsToJoin ||= now === "joining";
    element.hidden = now === "none";
    fill(body, CARDS[now]());
  }

  return { element, draw };
}
