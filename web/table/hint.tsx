import type { Game, Hint } from "greed-client";
import { useState } from "preact/hooks";
import { client } from "../app/client.js";
import type { Selection } from "../board/selection.js";
import { describePlay, factsLine } from "../ui/advice.js";
import { formatPercent } from "../ui/format.js";
import { useAction } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";
import type { Match } from "./match.js";

/** Return the Hint button, and the best moves, which show until the next event. */
export function useHint(match: Match, selection: Selection) {
  const { turn, game, pending } = match;
  const [hint, setHint] = useState<Hint>();
  const [ask] = useAction(async () => {
    const fresh = await client.getHint(match.id);
    setHint(fresh);
    const best = fresh.moves[0].set_aside;
    if (best && fresh.version === match.game.version) selection.choose(best);
  });
  const hasChoice = turn && (turn.phase !== "roll" || turn.carry);
  return {
    button: (
      <Button class="quiet" shortcut="H" disabled={!hasChoice || pending !== null} onClick={ask}>
        Hint
      </Button>
    ),
    panel: (
      <div role="status">
        {turn && hint?.version === game.version && <BestMoves hint={hint} game={game} />}
      </div>
    ),
  };
}

/** The three best moves, laid over the top and bottom of the felt so that the dice stay put. */
function BestMoves({ hint: { moves, exact }, game: { turn, rules } }: { hint: Hint; game: Game }) {
  return (
    <>
      <div class="hint">
        <p class="caption">{exact ? "Win chance" : "Estimated win chance"}</p>
        <ol>
          {moves.slice(0, 3).map((play) => (
            <li>
              <span>{describePlay(play, turn?.roll ?? null, rules.pips)}</span>{" "}
              <strong>{formatPercent(play.win_probability)}</strong>
            </li>
          ))}
        </ol>
      </div>
      <p class="why">Best: {factsLine(moves[0], rules)}</p>
    </>
  );
}
