// A game for a screen across the room. It only watches, and follows the players to their rematch.

import { useLayoutEffect } from "preact/hooks";
import { client } from "../app/client.js";
import { Felt } from "../board/felt.js";
import { address, fragment } from "../game/links.js";
import { loadGame } from "../game/load.js";
import { useRematch } from "../postgame/rematch.js";
import { Clock } from "../table/clock.js";
import { Match } from "../table/match.js";
import { mayBeRuledOn, Ruling } from "../table/ruling.js";
import { useWakeLock } from "../table/wake-lock.js";
import { playerNames } from "../ui/format.js";
import { useLoad } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";
import { QrCode } from "../ui/qr-code.js";
import { ScoreSheet } from "./score-sheet.js";

/** With no `id`, this lists the public games, because a remote control is no good for typing one. */
export async function televisionScreen(id: string, signal: AbortSignal) {
  if (!id) return <GamePicker />;
  return <Television match={new Match(await loadGame(id, signal), signal, true)} />;
}

/** Make the whole page scale with the screen. */
function useLargeType() {
  useLayoutEffect(() => {
    document.documentElement.classList.add("large-type");
    return () => document.documentElement.classList.remove("large-type");
  }, []);
}

function Television({ match }: { match: Match }) {
  const { moment, game } = match;
  const rematch = useRematch(game.status === "finished" && game.id);
  // A rematch that is still waiting for someone may yet be cancelled.
  const next = rematch?.status !== "waiting" && rematch?.id;
  useLargeType();
  useWakeLock(true);
  useLayoutEffect(() => {
    if (next) location.replace(fragment({ tv: next }));
  }, [next]);
  return (
    <div class="television">
      <ScoreSheet moment={moment} />
      <div class="stack">
        <Felt moment={moment} corner={<Clock match={match} />} />
        {mayBeRuledOn(moment) && <Ruling game={game} readOnly />}
        <div class="follow">
          <QrCode link={address({ game: game.id })} name="this game" />
          <p>
            Scan to follow on your phone.{" "}
            <a href={fragment({ game: game.id })}>Leave the TV view</a>
          </p>
        </div>
      </div>
    </div>
  );
}

function GamePicker() {
  const { value, error, retry } = useLoad(
    (signal) => client.listGames({ status: "playing", limit: 100 }, { signal }),
    [],
  );
  const games = [...(value?.games ?? [])].sort(
    (a, b) => Number(!a.real_dice) - Number(!b.real_dice),
  );
  useLargeType();
  return (
    <div class="card">
      <h1>Choose a game for this TV</h1>
      {games.map(({ id, players }) => (
        <a class="button" href={fragment({ tv: id })}>
          <bdi>{playerNames(players)}</bdi>
        </a>
      ))}
      <p>
        {error
          ? "The list of games did not load."
          : "A game is listed here if it was started with Public game turned on."}
      </p>
      <Button onClick={retry}>Look again</Button>
    </div>
  );
}
