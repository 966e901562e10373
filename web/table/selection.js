// Matches the dice that a player has selected to the server's options, and says what to do next.
// Nothing here scores dice.

/** @import {ScoreSheet, Turn} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { combinationName } from "../game/score-sheet.js";
import { leader } from "../game/state.js";
import { count, formatPoints } from "../ui/format.js";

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
 * Return the fewest points that a player may bank.
 * @param {GameState} state
 * @param {number} seat
 */
export function leastBank({ setup: { rules }, players }, seat) {
  return Math.max(MIN_SCORE, rules.minimum_bank, players[seat].score ? 0 : rules.opening_score);
}

/**
 * Say how far a player would be from the lead or the target with these points. Return "" if they
 * are enough.
 * @param {GameState} state
 * @param {number} seat
 * @param {number} points
 */
export function stillNeeded(state, seat, points) {
  const goal = state.finalRound ? leader(state).score + MIN_SCORE : state.setup.rules.target;
  const gap = goal - state.players[seat].score - points;
  return gap > 0 ? `${formatPoints(gap)} ${state.finalRound ? "more to lead" : "to go"}.` : "";
}

/** @param {(string | false)[]} parts */
const say = (...parts) => parts.filter(Boolean).join(" ");

/**
 * @param {GameState} state
 * @param {Turn} turn
 * @param {number[]} chosen
 * @param {ScoreSheet} sheet
 */
export function promptFor(state, turn, chosen, sheet) {
  const { rules } = state.setup;
  const next = previewMove(turn, chosen);
  const points = next?.total ?? turn.points;
  const needed = stillNeeded(state, turn.seat, points);
  const toLead = state.finalRound !== null && needed;

  if (turn.carry) return say(describeCarry(turn.carry), toLead);
  if (turn.phase === "roll") return say("Roll the dice to begin.", needed);
  if (!next) {
    return say(
      chosen.length ? "These dice do not score yet." : "Tap dice to set them aside.",
      toLead,
    );
  }
  const called = combinationName(sheet, facesAt(turn, chosen));
  const worth = next.worth > 0 && `${called ? `${called}:` : "Worth"} ${formatPoints(next.worth)}.`;
  if (next.hot && rules.roll_hot_dice) {
    return say(worth, "All six scored, so you must roll again.", toLead);
  }
  if (!next.canBank) {
    const least = leastBank(state, turn.seat);
    const short = `You need ${formatPoints(least)} to bank: ${formatPoints(least - points)} more.`;
    return say(worth, short, toLead);
  }
  if (state.finalRound) return say(worth, needed || "Bank to take the lead!");
  if (!needed) {
    return say(worth, rules.first_to_target ? "Bank to win!" : "Banking starts the final round.");
  }
  return say(worth, next.hot ? "Bank, or roll six fresh dice?" : "Roll again, or bank?", needed);
}

/** @param {NonNullable<Turn["carry"]>} carry */
export function describeCarry({ points, dice_left }) {
  const dice = count(dice_left, "die", "dice");
  return `Start afresh, or carry over: roll ${dice} with the last turn’s ${formatPoints(points)} at risk.`;
}
