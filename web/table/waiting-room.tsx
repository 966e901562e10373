// What is shown before a game starts: a form to join it, the invite, and a way to cancel.

import type { Game, Player, RuleBook } from "greed-client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isSupported, NotificationSetting } from "../account/notifications.js";
import { client } from "../app/client.js";
import { codeOf, messageOf, reasonFor } from "../app/errors.js";
import { isMe, ownName, withAccount } from "../game/account.js";
import { address, fragment, replaceAddress } from "../game/links.js";
import { shownTurn } from "../game/moment.js";
import { isStandard, type ScoreSheet } from "../game/score-sheet.js";
import { playAgain, rematchSeats } from "../game/seats.js";
import { savedGame, saveGame, saveSeats } from "../game/storage.js";
import { nameError, useFieldErrors } from "../ui/field-errors.js";
import { submits } from "../ui/fields.js";
import { playerNames } from "../ui/format.js";
import { useAction, useLoad } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button, Card, Folded } from "../ui/parts.js";
import { QrCode } from "../ui/qr-code.js";
import { rulesSummary, ScoringTable } from "../ui/rules.js";
import { LoopbackNote, ShareButton, ShareField } from "../ui/share.js";
import { CancelButton } from "./dialogs.js";
import type { Match } from "./match.js";

const PLAYER_MESSAGES = new Map([
  ["invite_invalid", "To join, you need the complete invite link."],
  ["game_full", "Somebody else took the last seat. You can still watch."],
  ["game_started", "The game has already started."],
  ["stale_version", "Somebody has just joined or left, so the game was not cancelled."],
  ["game_finished", "This game was cancelled."],
]);

const reword = (error: unknown) => PLAYER_MESSAGES.get(codeOf(error)) ?? messageOf(error);

interface Props {
  match: Match;
  /** The invite in the address. */
  offered: string | null;
  about?: { ruleBook: RuleBook; sheet: ScoreSheet };
}

export function WaitingRoom({ match, offered, about }: Props) {
  const { game, mySeats } = match;
  const seated = mySeats.length > 0;
  const invite = offered ?? savedGame(game.id).invite;
  const open = game.players.filter(({ kind }) => kind === "open");
  const challenge = open.find(({ reserved_for }) => isMe(reserved_for));
  const rematch = rematchSeats(game);
  const hasFreeSeat = game.status === "waiting" && open.some((it) => !it.reserved_for);
  const mayJoin = hasFreeSeat && (invite !== null || game.public);
  const wantedToJoin = useRef(false);
  wantedToJoin.current = !seated && (wantedToJoin.current || offered !== null || mayJoin);

  useLayoutEffect(() => {
    if (offered === null || !seated) return;
    saveGame(game.id, { invite: savedGame(game.id).invite ?? offered });
    // Remove the invite from the address bar, so that a copied address only lets people watch.
    replaceAddress(fragment({ game: game.id }));
  }, [seated]);

  const [acceptRematch] = useAction(() =>
    playAgain(game.rematch_of ?? "", rematch).catch((error) => notify(reword(error))),
  );

  const full = <Note title="This game is full">Every seat is taken. You can watch.</Note>;
  if (game.status !== "waiting") return wantedToJoin.current && shownTurn(match.moment) && full;

  const terms = about && (
    <>
      <p class="house-rules">{rulesSummary(about.ruleBook, game)}</p>
      {!isStandard(about.ruleBook, game.rules) && (
        <Folded title="What scores here">
          <ScoringTable sheet={about.sheet} />
        </Folded>
      )}
    </>
  );

  function card() {
    if (rematch.length) {
      return (
        <Card title="A rematch?">
          {terms}
          <Button class="gold" onClick={acceptRematch}>
            Accept the rematch
          </Button>
        </Card>
      );
    }
    if (challenge) {
      return (
        <JoinForm
          match={match}
          title="You have been challenged"
          given={challenge.reserved_for?.name}
        >
          <Challenger game={game} seat={challenge} />
          {terms}
        </JoinForm>
      );
    }
    if (mayJoin && seated) return <Invite id={game.id} invite={invite} />;
    if (mayJoin) {
      return (
        <JoinForm match={match} title="Take a seat" invite={invite}>
          {terms}
        </JoinForm>
      );
    }
    if (seated) {
      const awaited = open.every((it) => it.reserved_for?.name) && playerNames(open);
      return (
        <Note title="You are seated">
          {awaited
            ? ["Waiting for ", <bdi>{awaited}</bdi>, " to accept."]
            : "The game starts when everyone has joined."}
          {hasFreeSeat &&
            " The invite link is only on the device where you created or joined this game, so open the game there to invite someone."}
        </Note>
      );
    }
    return wantedToJoin.current ? (
      full
    ) : (
      <Note title="Watching">To take a seat, ask for the invite link.</Note>
    );
  }

  return (
    <div class="stack waiting-room">
      {card()}
      {seated && isSupported() && (
        <div class="card">
          <NotificationSetting />
        </div>
      )}
      <CancelButton
        match={match}
        declining={rematch.length > 0 || challenge !== undefined}
        onError={(error) => notify(reword(error))}
      />
    </div>
  );
}

const Note = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <Card title={title}>
    <p>{children}</p>
  </Card>
);

/** Say which league a challenge is in, who organises it, and what the player will be called. */
function Challenger({ game: { league, host }, seat }: { game: Game; seat: Player }) {
  const { value: organiser } = useLoad(
    async (signal) => (league && host ? client.getPublicAccount(host, { signal }) : null),
    [league, host],
  );
  const given = seat.reserved_for?.name;
  return (
    <>
      {league && (
        <p>
          This game counts in the league <strong dir="auto">{league}</strong>
          {organiser && [", organised by ", <strong dir="auto">{organiser.name}</strong>]}.
        </p>
      )}
      {given && (
        <p>
          You will play as <strong dir="auto">{given}</strong>
          {league && ", the name that the organiser entered for you in the league’s table"}.
        </p>
      )}
    </>
  );
}

interface JoinProps {
  match: Match;
  title: string;
  invite?: string | null;
  /** The name that a challenge gives this player, which they cannot change. */
  given?: string;
  children: ComponentChildren;
}

function JoinForm({ match, title, invite = null, given, children }: JoinProps) {
  const [name, setName] = useState(ownName);
  const errors = useFieldErrors();

  const [join, joining] = useAction(async () => {
    try {
      const body = { name: given ?? name, invite };
      const send = (token?: string) => client.join(match.id, body, { token });
      saveSeats(await withAccount(given ? "" : name.trim(), send), invite);
      match.seatsChanged();
      client.reconnect();
    } catch (error) {
      const reason = reasonFor(error, "name");
      if (reason && !given) errors.show({ name: nameError(reason) });
      else notify(reason ?? reword(error));
    }
  });

  return (
    <form class="card" aria-label={title} onSubmit={submits(join)}>
      <h2>{title}</h2>
      {children}
      <div class={given ? "row" : "field-row"}>
        {!given && (
          <label>
            Your name
            <input
              autocomplete="nickname"
              dir="auto"
              value={name}
              onInput={({ currentTarget }) => setName(currentTarget.value)}
              {...errors.field("name")}
            />
          </label>
        )}
        <button type="submit" class="gold" aria-busy={joining}>
          Join game
        </button>
      </div>
      {errors.message("name")}
    </form>
  );
}

function Invite({ id: game, invite }: { id: string; invite: string | null }) {
  const link = address(invite ? { game, invite } : { game });
  return (
    <Card title="Invite the others">
      <div class="invite">
        <QrCode link={link} name="the invite link" />
        <div class="stack">
          <p class="small">
            Send the link, or let a friend scan the code. The game starts when the last open seat is
            taken.
          </p>
          <ShareButton link={link} text="Join my game of Greed" />
          <ShareField name="Invite link" link={link} />
        </div>
      </div>
      <LoopbackNote />
    </Card>
  );
}
