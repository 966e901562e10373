// Sets up one position on the table, lets the player choose again, and prices the choice.

/** @import {Play, Position, Turn} from "../api/types.js" */
/** @import {OnMove, Table} from "../table/chooser.js" */
/** @import {Drill} from "./positions.js" */
import { getAdvice, getRules } from "../api/routes.js";
import { fragment } from "../game/links.js";
import { scoreSheet } from "../game/score-sheet.js";
import { Chooser } from "../table/chooser.js";
import { findPlay } from "../table/coach.js";
import { AdvicePanel, decisionDetails, isCostly } from "../ui/advice.js";
import { Board } from "../ui/board.js";
import { card, control, el, fill } from "../ui/dom.js";
import { playerNames, whoseTurn } from "../ui/format.js";
import { scoringCard } from "../ui/rules.js";

/**
 * Build the turn that a live game would have in this position. The advice lists every legal move,
 * so the ways to set dice aside are taken from it.
 * @param {Position} position
 * @param {Play[]} moves
 * @returns {Turn}
 */
function turnAt({ seat, turn_points, roll, carry }, moves) {
  const banks = moves.filter(({ then }) => then === "bank").map((it) => String(it.set_aside));
  const options = moves
    .flatMap(({ set_aside, then, points_at_stake, dice_left }) => {
      if (!set_aside || then === "bank") return [];
      const can_bank = banks.includes(String(set_aside));
      return { positions: set_aside, points: points_at_stake - turn_points, dice_left, can_bank };
    })
    .sort((a, b) => b.points - a.points || b.dice_left - a.dice_left);
  return {
    seat,
    phase: roll ? "set_aside" : "roll",
    points: turn_points,
    dice_left: roll?.length ?? 6,
    can_bank: false,
    roll: roll ?? null,
    options,
    carry,
  };
}

/**
 * @param {Drill} drill
 * @param {string} place Such as "2 of 5".
 * @param {{onAnswer: (missed: boolean) => void, onNext: () => void}} listener
 */
export async function drillTable({ game, decision, state, exact }, place, { onAnswer, onNext }) {
  const { rules } = state.setup;
  const ruleBook = await getRules();
  const [sheet, { moves }] = await Promise.all([
    scoreSheet(ruleBook, rules),
    getAdvice(decision.position, rules),
  ]);
  const turn = turnAt(decision.position, moves);
  /** @type {Omit<Table, "playableTurn"> & {playableTurn: Turn | null}} */
  const table = { state, turn, playableTurn: turn, pending: null, refresh: draw };
  const advice = new AdvicePanel();
  const board = new Board(state, (position) => chooser.tap(position));

  /** @type {OnMove} */
  function answer(action, move) {
    const [best, played] = [moves[0], findPlay(moves, turn, action, move)];
    if (!played) return;
    table.playableTurn = null;
    draw();
    onAnswer(isCostly(best.win_probability - played.win_probability));
    advice.compare({ roll: decision.roll, played, best }, rules.pips, "You");
    const replay = fragment({ replay: game, at: decision.version });
    about.append(
      decisionDetails(decision, rules.pips, played),
      el("a", { href: replay }, "See it in the replay"),
    );
    // Next takes the place of Keep all, so that a double tap on a move does not skip the answer.
    const next = control("N", "gold", onNext, "Next");
    chooser.keepAll.replaceWith(next);
    next.focus({ preventScroll: true });
  }

  function draw() {
    const view = { mySeats: [decision.seat], ...chooser.draw() };
    // Once the player has answered, there is nothing to prompt them for.
    board.draw(state, table.playableTurn ? view : { ...view, prompt: [] });
  }

  const chooser = new Chooser(table, sheet, answer);
  const about = card(
    "Practice",
    el("p", {}, "Choose again. This was ", ...whoseTurn(state), "."),
    el(
      "p",
      { class: "small" },
      "Players: ",
      el("bdi", {}, playerNames(state.players)),
      !exact && ". The chances in this game are estimates.",
    ),
    el("p", { class: "small keys" }, "Keys: 1–6 dice, A keep all, R roll, B bank, N next."),
  );
  const dock = el(
    "div",
    { class: "dock" },
    chooser.moves,
    el("div", { class: "aids" }, chooser.keepAll),
  );
  fill(board.corner, `Practice: ${place}`);
  board.felt.append(advice.element);
  draw();
  return el(
    "div",
    { class: "table" },
    board.scores,
    el("div", { class: "stack centre" }, board.felt, dock),
    el("div", { class: "stack extras" }, about),
    el("div", { class: "stack reference" }, scoringCard(ruleBook, sheet, state.setup)),
  );
}
