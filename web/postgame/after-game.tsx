// What follows a game: Play again, the way to the study screen, and the dice check.

import type { Game } from "greed-client";
import { useEffect, useMemo } from "preact/hooks";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { fragment } from "../game/links.js";
import type { Moment } from "../game/moment.js";
import { formerSeats, playAgain, type SeatHolder } from "../game/seats.js";
import { LeagueLink } from "../league/link.js";
import { CommonestMistake } from "../ui/advice.js";
import { Name } from "../ui/format.js";
import { useAction, useLoad, useTitle } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button } from "../ui/parts.js";
import { playSound } from "../ui/sounds.js";
import { checkGame, DiceCheck } from "./dice-check.js";
import { DownloadButton } from "./download.js";
import { useRematch } from "./rematch.js";

const CANCELLED = "The rematch was cancelled.";

export function AfterGame({ moment, mySeats }: { moment: Moment; mySeats: number[] }) {
  const started = moment.log.some(({ type }) => type === "game_started");
  return started ? <Played moment={moment} mySeats={mySeats} /> : <NeverStarted {...moment} />;
}

function Played({ moment, mySeats }: { moment: Moment; mySeats: number[] }) {
  const { game } = moment;
  const check = useMemo(() => checkGame(moment), [game.id, game.version]);
  const here = mySeats.map((seat) => game.players[seat]);
  const withOthers = game.players.some((it) => it.kind === "human" && !mySeats.includes(it.seat));
  const rematch = useRematch(here.length > 0 && withOthers && game.id);
  const seated = rematch?.players.filter(({ kind }) => kind === "human") ?? [];
  const accepted = here.every((player) => seated.some(({ name }) => name === player.name));
  const asker = rematch?.status === "waiting" && !accepted ? seated[0] : undefined;
  // A league's organiser makes the pairings. The opponent may be a bot, which would never answer.
  const mayAsk = here.length > 0 && !(game.league && withOthers);

  useTitle(Boolean(asker) && "Rematch?");
  useEffect(() => {
    if (asker) playSound("your_turn");
  }, [Boolean(asker)]);

  return (
    <section class="card ending" aria-label="After the game">
      <p class="offer" role="status">
        {asker && [<Name player={asker} />, " wants a rematch."]}
        {rematch === null && CANCELLED}
      </p>
      <div class="row">
        {(mayAsk || rematch) && (
          <PlayAgain id={game.id} players={here} class="gold">
            {asker ? "Accept the rematch" : rematch ? "Go to the rematch" : "Play again"}
          </PlayAgain>
        )}
        <a class="button" href={fragment({ replay: game.id })}>
          Study the game
        </a>
        <DownloadButton {...moment} />
      </div>
      <LeagueLink game={game} />
      {!game.real_dice && <DiceCheck result={check} />}
      {mySeats.length === 1 && <Habit game={game} seat={mySeats[0]} />}
    </section>
  );
}

/** Asking for the review here also has it ready for the study screen, which reports any error. */
function Habit({ game, seat }: { game: Game; seat: number }) {
  const review = useLoad((signal) => client.getReview(game.id, { signal }), [game.id]);
  return <CommonestMistake kinds={review.value?.players[seat].mistake_kinds ?? []} />;
}

function NeverStarted({ game }: Moment) {
  const here = formerSeats(game, game.players);
  return (
    <div class="row">
      {game.rematch_of && here.length > 0 && (
        <PlayAgain id={game.rematch_of} players={here}>
          Play again
        </PlayAgain>
      )}
      <a class="button gold" href="#new">
        Start a new game
      </a>
    </div>
  );
}

function PlayAgain(props: { id: string; players: SeatHolder[]; class?: string; children: string }) {
  const [ask, busy] = useAction(() =>
    playAgain(props.id, props.players).catch((error) =>
      notify(codeOf(error) === "game_finished" ? CANCELLED : error),
    ),
  );
  return (
    <Button class={props.class} aria-busy={busy} onClick={ask}>
      {props.children}
    </Button>
  );
}
