// What the study screen says about the event on the table.

import type { Game, Review } from "greed-client";
import { formatCost } from "../ui/advice.js";
import { formatPercent, label, Name } from "../ui/format.js";
import { Comparison, Verdict } from "./comparison.js";
import type { Mistake } from "./mistakes.js";

interface Props {
  game: Game;
  review: Review;
  mistakes: Mistake[];
}

/** Grade the move if the event was a decision, or else list everyone's chance of winning. */
export function Explanation({ game, review, mistakes }: Props) {
  const isNow = ({ version }: { version: number }) => version === game.version;
  const decision = review.decisions.find(isNow);
  if (decision) {
    return (
      <Comparison {...decision} rules={game.rules} who="Played" grade={label(decision.grade)} />
    );
  }
  const chances = review.timeline.find(isNow)?.win_probabilities;
  if (!chances) return <p class="small">The review leaves out the steps that were undone.</p>;
  const forfeit = mistakes.find(isNow);
  return (
    <>
      {forfeit && (
        <Verdict right={false} headline={`${label(forfeit.grade)}.`}>
          That costs {formatCost(forfeit.cost)}.
        </Verdict>
      )}
      <h2>{review.exact ? "Win chance" : "Estimated win chance"}</h2>
      <ul class="chances">
        {game.players.map((player) => (
          <li data-seat={player.seat} style={{ "--chance": chances[player.seat] }}>
            <Name player={player} /> <strong>{formatPercent(chances[player.seat])}</strong>
          </li>
        ))}
      </ul>
    </>
  );
}
