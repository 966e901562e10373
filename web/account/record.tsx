// "Your record": everyone that the account has finished a game with, for each kind of scoring.

import type { Query, RuleBook, Standing } from "greed-client";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { client } from "../app/client.js";
import { reasonFor } from "../app/errors.js";
import { isMe, NO_NAME, ownName } from "../game/account.js";
import { savedAccount } from "../game/storage.js";
import { nameIn, WhoItIs, winRateRange } from "../league/standing.js";
import { count, formatPercent, label } from "../ui/format.js";
import { useAction, useRefresh } from "../ui/hooks.js";
import { NO_ITEMS, PagedList, Pages } from "../ui/paged-list.js";
import { Card } from "../ui/parts.js";
import { startOnce } from "./challenge.js";
import { POLLED } from "./own-games.js";

// What the form calls a player who types no name.
const PLACEHOLDER = /^Player \d$/;

/** A kind of scoring, which has its own standings. */
interface Family {
  scoring: Query<"listStandings">["scoring"];
  /** Standard Greed has none. */
  title?: string;
  /** The rules for a challenge. Custom scoring has none. */
  preset?: string;
}

export function RecordCard({ book: { presets } }: { book: RuleBook }) {
  const token = savedAccount()?.key;
  const lists = useMemo(() => {
    const families: Family[] = [
      { scoring: "greed", preset: presets[0].name },
      { scoring: "farkle", preset: presets[1].name, title: label(presets[1].name) },
      { scoring: "other", title: "Other scoring" },
    ];
    return families.map((family) => ({ family, pages: standings(family, token) }));
  }, [token]);
  // Errors are ignored here, because the "Your games" card already reports them.
  const refresh = () => void Promise.allSettled(lists.map(({ pages }) => pages.refresh()));
  useLayoutEffect(refresh, [lists]);
  useRefresh(refresh);

  const shown = lists.filter(({ pages }) => pages.items.length);
  if (!shown.length) return null;
  return (
    <Card title="Your record">
      {shown.map(({ family, pages }) => (
        <div class="stack" key={family.scoring}>
          {family.title && <h3>{family.title}</h3>}
          <PagedList
            name={family.title ?? "Players"}
            pages={pages}
            row={(it) => (
              <Row key={`${it.account} ${it.ref} ${nameIn(it)}`} standing={it} family={family} />
            )}
          />
        </div>
      ))}
    </Card>
  );
}

function standings({ scoring }: Family, token?: string) {
  return new Pages<Standing>(async (cursor) => {
    if (!token) return NO_ITEMS;
    const page = await client.listStandings({ scoring, cursor, limit: 10 }, { token, ...POLLED });
    return { items: page.standings, next: page.next_cursor };
  });
}

function Row({ standing, family }: { standing: Standing; family: Family }) {
  const { games, wins, mistakes, level, account } = standing;
  const [onChallenge] = useAction(() => challenge(standing, family));
  const name = nameIn(standing);
  const canChallenge = family.preset && (level || account) && !isMe(standing);
  return (
    <li class="listing record">
      <details>
        <summary>
          <Score standing={standing} />
        </summary>
        <p class="small">
          <bdi>{name}</bdi> won {wins} of {count(games, "game")}{" "}
          {isMe(standing) ? "on your account" : "with you"}, so the likely win rate is{" "}
          {winRateRange(standing)}.
          {mistakes !== null &&
            ` Their mistakes cost ${formatPercent(mistakes)} win chance in an average game.`}
        </p>
        <WhoItIs standing={standing} />
      </details>
      {canChallenge && (
        <button
          type="button"
          aria-label={`Challenge ${name}${family.title ? ` to ${family.title}` : ""}`}
          onClick={onChallenge}
        >
          Challenge
        </button>
      )}
    </li>
  );
}

/** "You 3, Bob 1", or "Bob 1 of 4" where the player's own wins in those games are not known. */
function Score({ standing }: { standing: Standing }) {
  const { games, wins, your_wins } = standing;
  const name = <bdi>{nameIn(standing)}</bdi>;
  if (isMe(standing) || your_wins === undefined) {
    return (
      <>
        {name} won {wins} of {games}
      </>
    );
  }
  return (
    <>
      You {your_wins}, {name} {wins}
    </>
  );
}

async function challenge({ account, ref, level, name }: Standing, { preset }: Family) {
  /** The rival will play under `name`. */
  const start = (name?: string) =>
    startOnce({
      players: [
        { kind: "human", name: ownName() || NO_NAME },
        level ? { kind: "ai", level } : { kind: "open", account, ref, name },
      ],
      rules: { preset },
    });
  if (!name || PLACEHOLDER.test(name)) return start();
  await start(name).catch((error) => {
    const isNamesake = reasonFor(error, "players.1.name");
    if (!isNamesake) throw error;
    return start(`${[...name].slice(0, 36).join("")} (2)`);
  });
}
