// Chooses the large message above the dice, such as GREED OUT.

/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "./dom.js" */
import { formatPoints, nameOf } from "./format.js";
import { describeStep, outcome, penaltyWarning } from "./narration.js";

/** @typedef {{kind: string, headline: Child[], detail: Child[]}} Banner */

const TIMEOUTS_ALLOWED = 2;

/** @param {GameState} state @param {number[]} mySeats @returns {Banner | null} */
export function bannerFor(state, mySeats) {
  const { last, turn, players, result } = state;
  /** @param {string} kind @param {string} headline @param {Child[]} detail */
  const banner = (kind, headline, ...detail) => ({ kind, headline: [headline], detail });

  if (result) {
    const [headline, ...detail] = outcome(state);
    return { kind: result.winner === null ? "over" : "won", headline, detail };
  }
  if (last.type === "final_round_started") {
    const score = formatPoints(players[last.seat].score);
    return banner("final", "FINAL ROUND", `One turn each to beat ${score}.`);
  }
  if (last.type === "penalty_paid" && last.points) {
    const cost = `Three greed outs in a row cost ${formatPoints(last.points)} points.`;
    return banner("lost", "PENALTY", cost);
  }
  if (last.type === "move_undone") {
    return banner("undone", "UNDONE", ...describeStep(state.undone, state));
  }
  if (!turn) return null;
  const loss = turn.points ? `${formatPoints(turn.points)} points lost.` : "No points this turn.";
  const player = players[turn.seat];
  const lastChance = player.timeouts === TIMEOUTS_ALLOWED && "One more timeout, and you are out.";
  const warning = lastChance || penaltyWarning(state, turn.seat);
  switch (turn.ended) {
    case "greeded_out":
      return banner("lost", "GREED OUT", turn.recorded ? loss : `Nothing scores. ${loss}`);
    case "timed_out":
      return banner("lost", "OUT OF TIME", player.out ? "Third timeout: out of the game." : loss);
    case "resigned":
      return banner("over", "RESIGNED", nameOf(player), " leaves the table.");
    case "banked": {
      const total = formatPoints(player.score);
      return banner("banked", `BANKED ${formatPoints(turn.points)}`, `That makes ${total}.`);
    }
  }
  if (turn.hot) return banner("hot", "HOT ROLL", "All six scored: six fresh dice!");
  if (!mySeats.includes(turn.seat)) return null;
  if (!turn.roll.length && mySeats.filter((seat) => !players[seat].out).length > 1) {
    const headline = ["Pass to ", nameOf(player)];
    return { kind: "pass", headline, detail: [warning || "It is their turn to roll."] };
  }
  return warning ? banner("warning", lastChance ? "LAST CHANCE" : "CAREFUL", warning) : null;
}
