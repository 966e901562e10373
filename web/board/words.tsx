// The words that a table uses for a roll that scores nothing, and for its result.

import type { Game } from "greed-client";
import { formatPoints, Name, whyNobodyWon } from "../ui/format.js";

const GREED = {
  /** The noun, which is also what the button says. */
  bust: "greed out",
  busts: "greeds out",
  busted: "greeded out",
};
const FARKLE = { bust: "Farkle", busts: "farkles", busted: "farkled" };

/**
 * Return what this table calls a roll that scores nothing. Every Farkle table pays 200 for three
 * 2s, where Greed pays 300, so that also identifies the house tables that are based on one.
 */
export const wordsFor = ({ scoring }: Game["rules"]) =>
  scoring?.alike.e_blue[0] === 200 ? FARKLE : GREED;

/** Say how a finished game ended. */
export function outcome(game: Game) {
  const winner = game.players.find(({ seat }) => seat === game.winner);
  if (!winner) return { headline: "Nobody wins", detail: whyNobodyWon(game) };
  const headline = [<Name player={winner} />, " wins!"];
  const points = `${formatPoints(winner.score)} points`;
  if (game.reason === "last_player") {
    const [loser, another] = game.players.filter((it) => it !== winner);
    const who = another ? "Everyone else" : <Name player={loser} />;
    return { headline, detail: [who, " has left the game."] };
  }
  if (game.reason === "reached_target") {
    return { headline, detail: `First to the target, with ${points}.` };
  }
  const tied = game.players.some(
    (it) => it !== winner && !it.resigned && it.score === winner.score,
  );
  const detail = tied ? `A tie on ${points} goes to whoever got there first.` : `With ${points}.`;
  return { headline, detail };
}

/** Warn a player whose next greed out would cost a penalty. Return "" if it would not. */
export function penaltyWarning({ players, rules }: Game, seat: number) {
  const { greed_outs, score } = players[seat];
  const cost = Math.min(rules.greed_out_penalty ?? 0, score);
  return greed_outs === 2 && cost
    ? `Two ${wordsFor(rules).bust}s in a row. A third costs ${formatPoints(cost)}.`
    : "";
}
