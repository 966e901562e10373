// "Play on from here": starts a new game from the totals at a moment of a game.

import type { CreateGameRequest } from "greed-client";
import { type Moment, playersAfter, shownTurn } from "../game/moment.js";
import { startGame } from "../game/seats.js";
import { Name } from "../ui/format.js";
import { useAction } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";

/** Return who would play first: the player on turn, or the next one if the turn is over. */
function firstPlayer(moment: Moment) {
  const { game } = moment;
  const turn = shownTurn(moment);
  if (turn?.ended) return playersAfter(game, turn.seat)[0];
  return game.players[turn?.seat ?? game.start?.seat ?? 0];
}

/** Return why no game can start from this moment, or "" if one can. */
function obstacle({ game: { players, rules } }: Moment) {
  const playing = players.filter(({ resigned, kind }) => !resigned && kind !== "open");
  if (playing.some(({ score }) => score >= rules.target)) {
    return "Go back to a turn before anyone reached the target.";
  }
  const ready = playing.length > 1 && players.every(({ kind }) => kind !== "open");
  return ready ? "" : "Choose a turn with at least two players, and no open seat.";
}

function gameFrom(moment: Moment): CreateGameRequest {
  const { players, rules, real_dice } = moment.game;
  const playing = players.filter(({ resigned }) => !resigned);
  return {
    players: playing.map(({ kind, name, level }) => ({ kind, name, level })),
    rules,
    real_dice,
    start: {
      scores: playing.map(({ score }) => score),
      seat: playing.indexOf(firstPlayer(moment)),
    },
  };
}

export function PlayOn({ moment }: { moment: Moment }) {
  const [start, busy] = useAction(() => startGame(gameFrom(moment)));
  const reason = obstacle(moment);
  return (
    <div class="stack">
      <Button disabled={Boolean(reason)} aria-busy={busy} onClick={start}>
        Play on from here
      </Button>
      <p class="small">
        {reason || [
          "A new game on this device, from these totals. ",
          <Name player={firstPlayer(moment)} />,
          " starts.",
        ]}
      </p>
    </div>
  );
}
