// "Your games" and the public lobby.

import type { Game, RuleBook } from "greed-client";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { refreshNews } from "../account/news.js";
import * as own from "../account/own-games.js";
import { client } from "../app/client.js";
import { messageOf } from "../app/errors.js";
import { isMe } from "../game/account.js";
import { fragment } from "../game/links.js";
import { isMyTurn, seatsHeld } from "../game/seats.js";
import { Name, playerNames, whyNobodyWon } from "../ui/format.js";
import { useRefresh } from "../ui/hooks.js";
import { PagedList, Pages } from "../ui/paged-list.js";
import { Card } from "../ui/parts.js";
import { rulesSummary } from "../ui/rules.js";

function gameRow(game: Game, detail: ComponentChildren, action: string, isUrgent = false) {
  return (
    <li key={game.id}>
      <a class={isUrgent ? "listing urgent" : "listing"} href={fragment({ game: game.id })}>
        <span>
          <bdi>{playerNames(game.players)}</bdi> <span class="small">{detail}</span>
        </span>{" "}
        <strong>{action}</strong>
      </a>
    </li>
  );
}

function ownRow(game: Game) {
  const { id, players, turn, winner } = game;
  const when = new Date(game.created_at).toLocaleString([], {
    dateStyle: "short",
    timeStyle: "short",
  });
  if (game.status === "waiting") return gameRow(game, "Waiting for players", "Open");
  if (turn) {
    const detail = [<Name player={players[turn.seat]} />, `’s turn · ${when}`];
    if (isMyTurn(game)) return gameRow(game, detail, "Your turn", true);
    const isPlaying = seatsHeld(id, players).some((seat) => !players[seat].resigned);
    return gameRow(game, detail, isPlaying ? "Resume" : "Watch");
  }
  const end = winner === null ? whyNobodyWon(game) : [<Name player={players[winner]} />, " won."];
  return gameRow(game, [end, ` ${when}`], game.reason === "cancelled" ? "View" : "Review");
}

export function YourGames({ book, scrollTo }: { book: RuleBook; scrollTo: boolean }) {
  useEffect(() => {
    if (scrollTo) document.querySelector(".your-games")?.scrollIntoView({ block: "center" });
  }, []);
  useRefresh(refreshNews);
  if (own.ALL_LISTS.every((list) => list.isEmpty) && !own.listsProblem.value) return null;

  function challengeRow(game: Game) {
    const league = game.league && ["League ", <bdi>{game.league}</bdi>, " · "];
    const action = game.rematch_of ? "Rematch?" : "Challenge!";
    return gameRow(game, [league, rulesSummary(book, game)], action, true);
  }

  return (
    <Card title="Your games" class="your-games">
      <PagedList name="Challenges" pages={own.challenges} row={challengeRow} />
      <PagedList name="Your turn" pages={own.onTurn} row={ownRow} />
      <PagedList name="Other games" pages={own.otherGames} row={ownRow} />
      <PagedList name="Seats saved on this device" pages={own.deviceGames} row={ownRow} />
      <p class="small">{own.listsProblem.value}</p>
    </Card>
  );
}

/** Return whether "Your games" already lists a game. */
const isOwn = ({ id, host, players }: Game) =>
  isMe({ account: host }) || seatsHeld(id, players).length > 0;

function publicGames(status: Game["status"]) {
  return new Pages<Game>(async (cursor) => {
    const page = await client.listGames({ status, cursor, limit: 10 }, own.POLLED);
    return { items: page.games.filter((game) => !isOwn(game)), next: page.next_cursor };
  });
}

export function Lobby({ book }: { book: RuleBook }) {
  const [waiting, playing] = useMemo(() => [publicGames("waiting"), publicGames("playing")], []);
  const [problem, setProblem] = useState("Looking for games…");
  function refresh() {
    Promise.all([waiting.refresh(), playing.refresh()]).then(
      () => setProblem(""),
      (error) => setProblem(messageOf(error)),
    );
  }
  useLayoutEffect(refresh, []);
  useRefresh(refresh);

  const row = (action: string) => (game: Game) => gameRow(game, rulesSummary(book, game), action);
  const none =
    "Nobody else has a public game right now. If you start one, others will see it here.";
  return (
    <Card title="Public lobby">
      <PagedList name="Games to join" pages={waiting} row={row("Join")} />
      <PagedList name="Games to watch" pages={playing} row={row("Watch")} />
      <p class="small">{problem || (waiting.isEmpty && playing.isEmpty && none)}</p>
    </Card>
  );
}
