// The questions that a live game asks before it does something that cannot be taken back.

import { useState } from "preact/hooks";
import { client } from "../app/client.js";
import { cancelCredential } from "../game/seats.js";
import { Dialog } from "../ui/dialog.js";
import { useJustAppeared } from "../ui/double-tap.js";
import { Name, playerNames } from "../ui/format.js";
import { useAction } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";
import type { Match } from "./match.js";

/** Asks about the move that `match.play` is holding back. */
export function QuestionDialog({ question }: { question: NonNullable<Match["question"]> }) {
  const { doubt, lastEntry, answer } = question;
  const tooSoon = useJustAppeared();
  return (
    <Dialog
      title={lastEntry ? "End the game?" : "Are you sure?"}
      class="question"
      onClose={() => answer(false)}
    >
      {lastEntry && <p>{lastEntry}</p>}
      {doubt && <p>{doubt}</p>}
      {lastEntry && <p class="small">This is the last entry. A finished game cannot be undone.</p>}
      <div class="row">
        <Button class={doubt ? "gold" : undefined} onClick={() => answer(false)}>
          Go back
        </Button>
        <Button
          class={doubt ? undefined : "gold"}
          disabled={tooSoon && Boolean(lastEntry)}
          onClick={() => answer(true)}
        >
          {lastEntry ? "End the game" : "Go ahead"}
        </Button>
      </div>
    </Dialog>
  );
}

/** The Leave seat or Resign button. */
export function LeaveButton({ match }: { match: Match }) {
  const { status } = match.game;
  const [askedWhile, setAskedWhile] = useState<string | null>(null);
  if (status === "finished" || !match.playingSeats.length) return null;
  return (
    <>
      <Button class="quiet danger" onClick={() => setAskedWhile(status)}>
        {status === "waiting" ? "Leave seat" : "Resign"}
      </Button>
      {askedWhile && (
        <LeaveDialog
          key={status}
          match={match}
          justStarted={askedWhile !== status}
          close={() => setAskedWhile(null)}
        />
      )}
    </>
  );
}

interface LeaveProps {
  match: Match;
  /** Whether the game started while the dialog was open. */
  justStarted: boolean;
  close: () => void;
}

function LeaveDialog({ match, justStarted, close }: LeaveProps) {
  const leavers = match.playingSeats.map((seat) => match.game.players[seat]);
  const several = leavers.length > 1;
  const waiting = match.game.status === "waiting";
  // A tap that was meant for Leave must not resign the game.
  const tooSoon = useJustAppeared(1000) && justStarted;
  const leave = (seat: number) => {
    close();
    match.resign(seat);
  };
  return (
    <Dialog title={several ? "Who is leaving?" : "Leave the game?"} onClose={close}>
      {justStarted && (
        <p role="alert">The game has just started, so leaving now means resigning.</p>
      )}
      <p>
        {several ? "That player" : <Name player={leavers[0]} />}
        {waiting ? "’s seat will be open again." : " will be out of this game, and cannot rejoin."}
      </p>
      <div class="row">
        <Button onClick={close}>Stay</Button>
        {leavers.map((player) => (
          <Button class="danger" disabled={tooSoon} onClick={() => leave(player.seat)}>
            <span>
              {several && [<Name player={player} />, waiting ? " leaves" : " resigns"]}
              {!several && (waiting ? "Leave" : "Resign")}
            </span>
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

interface CancelProps {
  match: Match;
  /** Whether this player was challenged or offered a rematch. */
  declining: boolean;
  onError: (error: unknown) => void;
}

/** The Cancel or Decline button. It asks first if other people would lose their seats. */
export function CancelButton({ match, declining, onError }: CancelProps) {
  const { game, mySeats } = match;
  const [asking, setAsking] = useState(false);
  const token = cancelCredential(game, match.moment.log);
  const [cancel] = useAction(async (expected_version?: number) => {
    setAsking(false);
    if (token) await client.cancelGame(game.id, { expected_version }, { token }).catch(onError);
  });
  if (!token) return null;
  const others = game.players.filter((it) => it.kind === "human" && !mySeats.includes(it.seat));
  // A challenger is always seated, and expects an answer. The version stops this from cancelling
  // on somebody who has just sat down.
  const ask = () => (others.length > (declining ? 1 : 0) ? setAsking(true) : cancel(game.version));
  return (
    <>
      <Button class="quiet danger" onClick={ask}>
        {declining ? "Decline" : "Cancel the game"}
      </Button>
      {asking && (
        <Dialog title="Cancel the game?" onClose={() => setAsking(false)}>
          <p>
            This ends it for everyone. Already seated: <bdi>{playerNames(others)}</bdi>
          </p>
          <div class="row">
            <Button onClick={() => setAsking(false)}>Keep the game</Button>
            <Button class="danger" onClick={() => cancel()}>
              Cancel it
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
