// The page of a league. The id of any of its games opens it, with no account.

import type { Standing } from "greed-client";
import { useRef, useState } from "preact/hooks";
import { client } from "../app/client.js";
import { address, fragment, replaceAddress } from "../game/links.js";
import { useRefresh, useTitle } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button } from "../ui/parts.js";
import { ShareField } from "../ui/share.js";
import type { Order } from "./places.js";
import { type League, LeagueTable, verdict } from "./table.js";

// A whole class may watch from one address, and so share one rate limit.
const REFRESH_SECONDS = 30;
const PLACES =
  "A place such as 2–4 means that the player could be anywhere from second to fourth. Where two players’ margins overlap, the games do not show who is better, whichever row comes first.";
const MEASURES: Record<Order, string> = {
  mistakes:
    "Mistakes are the chance of winning that a player gives away in an average game, so less is better. The bars show the 95% margins. To get a place, a player needs five games in which they made at least five decisions or resigned.",
  wins: "Rows are sorted by the number of wins, which is mostly luck. Places and bars go by the 95% margin of the share of games won.",
};

/** Fetch every page, because a player's place depends on all the other rows. */
async function loadLeague(game: string, order: Order, signal: AbortSignal): Promise<League> {
  const rows: Standing[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.listLeagueStandings(game, { order, cursor, limit: 100 }, { signal });
    rows.push(...page.standings);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return { rows, order };
}

export async function leagueScreen(game: string, link: URLSearchParams, signal: AbortSignal) {
  if (!game) throw new Error("This link is damaged. Ask for it again.");
  const order = link.get("order") === "wins" ? "wins" : "mistakes";
  const [{ league: name = "" }, first] = await Promise.all([
    client.getGame(game, {}, { signal }),
    loadLeague(game, order, signal),
  ]);
  return <LeaguePage game={game} name={name} first={first} signal={signal} />;
}

interface Props {
  game: string;
  name: string;
  first: League;
  signal: AbortSignal;
}

function LeaguePage({ game, name, first, signal }: Props) {
  const [league, setLeague] = useState(first);
  const wanted = useRef(first.order);

  async function load(order: Order) {
    wanted.current = order;
    const loaded = await loadLeague(game, order, signal).catch((error) => {
      if (!signal.aborted) notify(error);
    });
    if (!loaded || order !== wanted.current) return;
    setLeague(loaded);
    replaceAddress(fragment({ league: game, order }));
  }

  useTitle(name);
  useRefresh(() => load(wanted.current), REFRESH_SECONDS);
  const { rows, order } = league;
  return (
    <section class="card league">
      <h1>
        League: <bdi>{name}</bdi>
      </h1>
      <div class="row">
        {(["mistakes", "wins"] as const).map((value) => (
          <Button aria-pressed={value === order} onClick={() => load(value)}>
            Sort by {value}
          </Button>
        ))}
      </div>
      <p role="status">{verdict(league)}</p>
      {rows.length > 0 && (
        <>
          <LeagueTable {...league} />
          <p class="small">{PLACES}</p>
          <p class="small">{MEASURES[order]}</p>
        </>
      )}
      <ShareField name="Link to this table" link={address({ league: game, order })} />
      <a class="button quiet" href={fragment({ game })}>
        Go to the game
      </a>
    </section>
  );
}
