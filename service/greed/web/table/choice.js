// The dice that a player has tapped, read against the server's options. No scoring happens here.

/** @import {Turn} from "../api/types.js" */

/** @param {Turn} turn @param {number[]} positions */
export function facesAt({ roll }, positions) {
  return positions.flatMap((position) => roll?.[position] ?? []).sort();
}

/**
 * The option that these dice make. Any positions with the same faces are as good.
 * @param {Turn} turn
 * @param {number[]} chosen
 */
export function optionFor(turn, chosen) {
  const wanted = facesAt(turn, chosen).join();
  return turn.options.find((option) => facesAt(turn, option.positions).join() === wanted);
}

/**
 * The positions of the dice that could be part of some option.
 * @param {Turn} turn
 */
export function scoringPositions(turn) {
  const faces = turn.options.flatMap((option) => facesAt(turn, option.positions));
  return (turn.roll ?? []).flatMap((face, position) => (faces.includes(face) ? [position] : []));
}

/**
 * What Roll and Bank would do with these dice. Null while they are not a legal set.
 * @param {Turn} turn
 * @param {number[]} chosen
 */
export function prospect(turn, chosen) {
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
