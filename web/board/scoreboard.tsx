import type { Player } from "greed-client";
import { leader, type Moment } from "../game/moment.js";
import { count, formatPoints, label, Name } from "../ui/format.js";
import { wordsFor } from "./words.js";

interface Props {
  moment: Moment;
  /** The seats that are played on this device. */
  mySeats?: number[];
  /** The points of the dice that the player on turn has selected. */
  worth?: number;
}

/** Each player's score, with a bar that shows how far it is from the target. */
export function Scoreboard({ moment, mySeats = [], worth = 0 }: Props) {
  const { players, rules, turn, winner } = moment.game;
  const share = (points: number) => Math.min(1, points / rules.target);
  return (
    <div class="standings">
      <Goal moment={moment} />
      <ol class="scores" aria-label="Scores">
        {players.map((player) => {
          const { seat, score } = player;
          const atRisk = turn?.seat === seat ? turn.points + worth : 0;
          const isOut = player.resigned || player.kind === "open";
          return (
            <li
              key={seat}
              data-seat={seat}
              aria-current={turn?.seat === seat || undefined}
              class={winner === seat ? "won" : isOut ? "out" : undefined}
              style={{ "--banked": share(score), "--reach": share(score + atRisk) }}
            >
              <div class="standing">
                <span class="name">
                  <Name player={player} />
                </span>
                <span class="role">{standing(moment, player) ?? role(player, mySeats)}</span>
                <strong class="score">{formatPoints(score)}</strong>
                <span class="unseen">{` of ${formatPoints(rules.target)}`}</span>
              </div>
              <div class="bar">
                <i class="risked" />
                <i />
              </div>
            </li>
          );
        })}
      </ol>
    </div>
  );
}

/** The target, or in the final round the score to beat. */
export function Goal({ moment }: { moment: Moment }) {
  const { final_round, status, rules } = moment.game;
  if (!final_round || status !== "playing") return <h2>Race to {formatPoints(rules.target)}</h2>;
  const ahead = leader(moment);
  return (
    <h2 class="final-round">
      <strong>Final round</strong>
      <span>
        {` Score to beat: ${formatPoints(ahead.score)} (`}
        <Name player={ahead} />)
      </span>
    </h2>
  );
}

/** Say if a player has won, has left the game or is on the way to a penalty. */
export function standing({ game, log }: Moment, { seat, resigned, greed_outs }: Player) {
  if (game.winner === seat) return "Winner";
  if (resigned) {
    const timedOut = log.some(
      (it) => it.type === "player_resigned" && it.seat === seat && it.reason === "timed_out",
    );
    return timedOut ? "Out of time" : "Resigned";
  }
  return greed_outs && game.turn ? count(greed_outs, wordsFor(game.rules).bust) : null;
}

function role({ kind, level, seat }: Player, mySeats: number[]) {
  if (kind === "open") return "Waiting";
  if (level) return `${label(level)} AI`;
  if (!mySeats.includes(seat)) return "Player";
  return mySeats.length > 1 ? "This device" : "You";
}
