// The moments that nobody should miss.

/** @import {Scene} from "../game/scene.js" */
/** @import {Child} from "./dom.js" */
import { figure, nameOf, outcome } from "./words.js";

/** @typedef {{kind: string, headline: Child[], detail: Child[]}} Moment */

const TIMEOUTS_ALLOWED = 2;

/** @param {Scene} scene @param {number[]} mine @returns {Moment | null} */
export function momentOf(scene, mine) {
  const { last, turn, players, result } = scene;
  /** @param {string} kind @param {string} headline @param {Child[]} detail */
  const moment = (kind, headline, ...detail) => ({ kind, headline: [headline], detail });

  if (result) {
    const [headline, detail] = outcome(scene);
    return { kind: result.winner === null ? "over" : "won", headline, detail: [detail] };
  }
  if (last.type === "final_round_started") {
    const score = figure(players[last.seat].score);
    return moment("final", "FINAL ROUND", `One turn each to beat ${score}.`);
  }
  if (!turn) return null;
  const loss = turn.points ? `${figure(turn.points)} points lost.` : "No points this turn.";
  const player = players[turn.seat];
  const lastChance = player.timeouts === TIMEOUTS_ALLOWED && "One more timeout, and you are out.";
  switch (turn.ended) {
    case "greeded_out":
      return moment("lost", "GREED OUT", `Nothing scores. ${loss}`);
    case "timed_out":
      return moment("lost", "OUT OF TIME", player.out ? "Three in a row: out of the game." : loss);
    case "resigned":
      return moment("over", "RESIGNED", nameOf(player), " leaves the table.");
    case "banked": {
      const total = figure(player.score);
      return moment("banked", `BANKED ${figure(turn.points)}`, `That makes ${total}.`);
    }
  }
  if (turn.hot) return moment("hot", "HOT ROLL", "All six scored: six fresh dice!");
  if (!mine.includes(turn.seat)) return null;
  if (!turn.roll.length && mine.filter((seat) => !players[seat].out).length > 1) {
    const headline = ["Pass to ", nameOf(player)];
    return { kind: "pass", headline, detail: [lastChance || "The dice change hands."] };
  }
  return lastChance ? moment("warning", "LAST CHANCE", lastChance) : null;
}
