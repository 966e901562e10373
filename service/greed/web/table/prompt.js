// What the player on turn needs to know to decide.

/** @import {ScoreSheet, Turn} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
import { leader } from "../game/scene.js";
import { combinationName } from "../game/score-sheet.js";
import { figure } from "../parts/words.js";
import { facesAt, prospect } from "./choice.js";

const LEAST_SCORE = 50;

/** @param {Scene} scene @param {Turn} turn @param {number[]} chosen @param {ScoreSheet} sheet */
export function promptFor(scene, turn, chosen, sheet) {
  const { score } = scene.players[turn.seat];
  const { target, minimum_bank, opening_score } = scene.setup.rules;
  const ahead = leader(scene);
  const chasing = scene.finalRound && ahead.seat !== turn.seat;
  const next = prospect(turn, chosen);
  const points = next?.total ?? turn.points;
  const toLead = ahead.score + LEAST_SCORE - score - points;
  const toTarget = target - score - points;
  const needed = chasing
    ? toLead > 0 && `${figure(toLead)} more to lead.`
    : !scene.finalRound && toTarget > 0 && `${figure(toTarget)} to go.`;
  /** @param {(string | false)[]} parts */
  const say = (...parts) => parts.filter(Boolean).join(" ");

  if (turn.phase === "roll") return say("Roll the dice to begin.", needed);
  if (!next) return chosen.length ? "Not a scoring set yet." : "Tap dice to set them aside.";
  const called = combinationName(sheet, facesAt(turn, chosen));
  const worth = next.worth > 0 && `${called ? `${called}:` : "Worth"} ${figure(next.worth)}.`;
  if (!next.canBank) {
    const least = Math.max(minimum_bank, score ? 0 : opening_score);
    return say(worth, `You need ${figure(least)} to bank: ${figure(least - points)} more.`);
  }
  if (chasing) return say(worth, needed || "Bank to take the lead!");
  if (!scene.finalRound && !needed) return say(worth, "Banking opens the final round.");
  return say(worth, next.hot ? "Bank, or roll six fresh dice?" : "Roll on, or bank?", needed);
}
