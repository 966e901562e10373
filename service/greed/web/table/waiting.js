/** @import {Rules, ScoreSheet} from "../api/types.js" */
/** @import {Child} from "../parts/dom.js" */
/** @import {Match} from "./match.js" */
import { codeOf, explain, Problem } from "../api/client.js";
import { cancelGame, joinGame } from "../api/routes.js";
import { isMe, withAccount } from "../game/account.js";
import { address, fragment } from "../game/links.js";
import { preference, savedGame, saveGame, savePreference, saveSeats } from "../game/saved.js";
import { isUsual } from "../game/score-sheet.js";
import { cancelCredential, rematchSeats } from "../game/seats.js";
import { playAgain } from "../game/start.js";
import { card, el, fill, oneAtATime } from "../parts/dom.js";
import { clearFaults, nameFault, showFault } from "../parts/faults.js";
import { notify } from "../parts/notices.js";
import { scoringTable, terms } from "../parts/reference.js";
import { shareField } from "../parts/share.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;
const REWORDED = new Map([
  ["invite_invalid", "Taking a seat needs the whole invite link."],
  ["game_full", "Somebody else took the last seat. You can still watch."],
  ["game_started", "Too late: the game has started."],
  ["game_finished", "This game has been called off."],
]);

/** @param {unknown} error */
const reword = (error) => REWORDED.get(codeOf(error)) ?? explain(error);

/** @param {Match} match @param {string | null} invite @param {string} title @param {Child[]} about */
function joinForm(match, invite, title, about) {
  const name = el("input", { value: preference("name"), autocomplete: "nickname", dir: "auto" });

  const join = oneAtATime(async () => {
    clearFaults(form);
    try {
      const body = { name: name.value, invite };
      const reply = await withAccount(name.value, (key) => joinGame(match.id, body, key));
      saveSeats({ ...reply, invite });
      savePreference("name", name.value.trim());
      match.refresh();
      match.feed.poll();
    } catch (error) {
      const fault = error instanceof Problem && error.errors.name?.[0];
      if (form.isConnected) showFault(name, fault ? nameFault(fault) : reword(error));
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
 * Before the start: a way in for a guest, a link for those seated, and a way to call the game off.
 * @param {Match} match
 * @param {Rules} rules
 * @param {ScoreSheet} sheet
 * @param {string | null} offered The invite in the address.
 */
export function waitingRoom(match, rules, sheet, offered) {
  const { id } = match;
  const { setup } = match.scene;
  const [body, exit] = [el("div", { class: "stack" }), el("div", { class: "stack" })];
  const element = el("div", { class: "stack waiting-room" }, body, exit);
  const invite = () => offered ?? savedGame(id).invite;
  const about = () => [
    el("p", { class: "house-rules" }, terms(rules, setup)),
    !isUsual(rules, setup.rules) &&
      el("details", {}, el("summary", {}, "What scores here"), ...scoringTable(sheet)),
  ];
  const accept = () => playAgain(setup.rematch_of ?? "", rematchSeats(match.scene));
  let shown = "";
  let hoping = offered !== null;

  const CARDS = {
    none: () => null,
    full: () => card("This table has filled", el("p", {}, "Every seat is taken. You can watch.")),
    rematch: () =>
      card("A rematch?", ...about(), actionButton("Accept the rematch", "gold", accept)),
    challenged: () => joinForm(match, null, "You are challenged", about()),
    joining: () => joinForm(match, invite(), "Take a seat", about()),
    inviting: () => inviteCard(id, invite()),
    seated: () => card("You are seated", el("p", {}, "The game starts when the others are.")),
    watching: () => card("Watching", el("p", {}, "To take a seat, ask for the invite link.")),
  };

  /** @returns {keyof CARDS} */
  function state() {
    const { scene, mine } = match;
    const missedOut = hoping && !mine.length;
    if (scene.status !== "waiting") return missedOut && scene.turn ? "full" : "none";
    if (rematchSeats(scene).length) return "rematch";
    const open = scene.players.filter((player) => player.kind === "open");
    if (open.some((player) => isMe(player.reserved_for))) return "challenged";
    const welcome = (invite() !== null || setup.public) && open.some((it) => !it.reserved_for);
    if (mine.length) return welcome ? "inviting" : "seated";
    return welcome ? "joining" : missedOut ? "full" : "watching";
  }

  async function cancel() {
    const credential = cancelCredential(match.scene);
    if (credential) match.feed.add((await cancelGame(id, credential)).events);
  }

  function draw() {
    if (offered !== null && match.mine.length) {
      saveGame(id, { invite: savedGame(id).invite ?? offered });
      offered = null;
      // What is left in the address bar is safe to pass on: it only watches.
      history.replaceState(null, "", fragment({ game: id }));
    }
    const now = state();
    if (now === shown) return;
    shown = now;
    hoping ||= now === "joining";
    element.hidden = now === "none";
    fill(body, CARDS[now]());
    const text = ["rematch", "challenged"].includes(now) ? "Decline" : "Cancel the game";
    fill(exit, cancelCredential(match.scene) && actionButton(text, "quiet danger", cancel));
  }

  return { element, draw };
}
