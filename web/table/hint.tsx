import type { Hint as Advice } from "greed-client";
import { useState } from "preact/hooks";
import { client } from "../app/client.js";
import type { Selection } from "../board/selection.js";
import { Hint } from "../ui/advice.js";
import { useAction } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";
import type { Match } from "./match.js";

/** Return the Hint button, and the best moves, which show until the next event. */
export function useHint(match: Match, selection: Selection) {
  const { turn, game, pending } = match;
  const [hint, setHint] = useState<Advice>();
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
        {turn && hint?.version === game.version && (
          <Hint moves={hint.moves} exact={hint.exact} roll={turn.roll} rules={game.rules} />
        )}
      </div>
    ),
  };
}
