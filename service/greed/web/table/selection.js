// Matches the dice that a player has selected to the server's options, and says what to do next.
// Nothing here scores dice.

/** @import {ScoreSheet, Turn} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { combinationName } from "../game/score-sheet.js";
import { leader } from "../game/state.js";
import { formatPoints } from "../ui/format.js";

/** @param {Turn} turn @param {number[]} positions */
export function facesAt({ roll }, positions) {
  return positions.flatMap((position) => roll?.[position] ?? []).sort();
}

/**
 * Find the option with the same faces as the selected dice. Their positions may differ.
 * @param {Turn} turn
 * @param {number[]} chosen
 */
export function optionFor(turn, chosen) {
  const wanted = facesAt(turn, chosen).join();
  return turn.options.find((option) => facesAt(turn, option.positions).join() === wanted);
}

/**
 * Return the positions of the dice that are part of some option.
 * @param {Turn} turn
 */
export function scoringPositions(turn) {
  const faces = turn.options.flatMap((option) => facesAt(turn, option.positions));
  return (turn.roll ?? []).flatMap((face, position) => (faces.includes(face) ? [position] : []));
}

/**
 * Return what Roll and Bank would do with the selected dice, or null if they are not a legal set.
 * @param {Turn} turn
 * @param {number[]} chosen
 */
export function previewMove(turn, chosen) {
  const option = turn.roll ? optionFor(turn, chosen) : { ...turn, points: 0 };
  if (!option) return null;
  const total = turn.points + option.points;
  return {
    worth: option.points,
    total,
    diceLeft: option.dice_left,
    canBank: option.can_bank,
    hot: option.dice_left === 6 && total > 0,
  };
}

const MIN_SCORE = 50;

/**
 * @param {GameState} state
 * @param {Turn} turn
 * @param {number[]} chosen
 * @param {ScoreSheet} sheet
 */
export function promptFor(state, turn, chosen, sheet) {
  const { score } = state.players[turn.seat];
  const { target, minimum_bank, opening_score } = state.setup.rules;
  const ahead = leader(state);
  const chasing = state.finalRound && ahead.seat !== turn.seat;
  const next = previewMove(turn, chosen);
  const points = next?.total ?? turn.points;
  const toLead = ahead.score + MIN_SCORE - score - points;
  const toTarget = target - score - points;
  const needed = chasing
    ? toLead > 0 && `${formatPoints(toLead)} more to lead.`
    : !state.finalRound && toTarget > 0 && `${formatPoints(toTarget)} to go.`;
  /** @param {(string | false)[]} parts */
  const say = (...parts) => parts.filter(Boolean).join(" ");

  if (turn.phase === "roll") return say("Roll the dice to begin.", needed);
  if (!next) return chosen.length ? "These dice do not score yet." : "Tap dice to set them aside.";
  const called = combinationName(sheet, facesAt(turn, chosen));
  const worth = next.worth > 0 && `${called ? `${called}:` : "Worth"} ${formatPoints(next.worth)}.`;
  if (!next.canBank) {
    const least = Math.max(minimum_bank, score ? 0 : opening_score);
    return say(
      worth,
      `You need ${formatPoints(least)} to bank: ${formatPoints(least - points)} more.`,
    );
  }
  if (chasing) return say(worth, needed || "Bank to take the lead!");
  if (!state.finalRound && !needed) return say(worth, "Banking starts the final round.");
  return say(worth, next.hot ? "Bank, or roll six fresh dice?" : "Roll again, or bank?", needed);
}
