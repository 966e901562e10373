// Chooses the large message above the dice, such as GREED OUT.

import type { ComponentChildren } from "preact";
import { lastEvent, type Moment, shownTurn, timeoutsInARow } from "../game/moment.js";
import { formatPoints, Name, playerName } from "../ui/format.js";
import { describeStep } from "./narration.js";
import { outcome, penaltyWarning, wordsFor } from "./words.js";

interface Banner {
  /** Chooses the colour of the felt. */
  kind: string;
  headline: ComponentChildren;
  /** The length of the headline, so that a long one can have smaller letters. */
  letters: number;
  detail: ComponentChildren;
}

const TIMEOUTS_ALLOWED = 2;

function banner(kind: string, headline: string, detail: ComponentChildren): Banner {
  return { kind, headline, letters: headline.length, detail };
}

export function bannerFor(moment: Moment, mySeats: number[]): Banner | null {
  const { game } = moment;
  const { players } = game;
  const last = lastEvent(moment);
  const { bust } = wordsFor(game.rules);

  if (game.status === "finished") {
    const winner = players.find(({ seat }) => seat === game.winner);
    const letters = `${winner ? playerName(winner) : "Nobody"} wins!`.length;
    return { kind: winner ? "won" : "over", letters, ...outcome(game) };
  }
  if (last.type === "final_round_started") {
    const score = formatPoints(players[last.seat].score);
    return banner("final", "FINAL ROUND", `One turn each to beat ${score}.`);
  }
  if (last.type === "penalty_paid" && last.points) {
    return banner(
      "lost",
      "PENALTY",
      `Three ${bust}s in a row cost ${formatPoints(last.points)} points.`,
    );
  }
  if (last.type === "move_undone") {
    return banner("undone", "UNDONE", describeStep(last.step, game));
  }

  const turn = shownTurn(moment);
  if (!turn) return null;
  const player = players[turn.seat];
  const loss = turn.points ? `${formatPoints(turn.points)} points lost.` : "No points this turn.";
  switch (turn.ended) {
    case "greeded_out":
      return banner("lost", bust.toUpperCase(), turn.recorded ? loss : `Nothing scores. ${loss}`);
    case "turn_timed_out":
      return banner(
        "lost",
        "OUT OF TIME",
        player.resigned ? "Third timeout: out of the game." : loss,
      );
    case "player_resigned":
      return banner("over", "RESIGNED", [<Name player={player} />, " leaves the table."]);
    case "turn_banked": {
      const total = formatPoints(player.score);
      return banner("banked", `BANKED ${formatPoints(turn.points)}`, `That makes ${total}.`);
    }
  }
  if (turn.hot) return banner("hot", "HOT ROLL", "All six scored: six fresh dice!");
  if (!mySeats.includes(turn.seat)) return null;

  const lastChance = timeoutsInARow(moment, turn.seat) === TIMEOUTS_ALLOWED;
  const warning = lastChance
    ? "One more timeout, and you are out."
    : penaltyWarning(game, turn.seat);
  if (!turn.roll.length && mySeats.filter((seat) => !players[seat].resigned).length > 1) {
    return {
      ...banner("pass", `Pass to ${playerName(player)}`, warning || "It is their turn to roll."),
      headline: ["Pass to ", <Name player={player} />],
    };
  }
  return warning ? banner("warning", lastChance ? "LAST CHANCE" : "CAREFUL", warning) : null;
}
