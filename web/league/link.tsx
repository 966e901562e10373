import type { Game } from "greed-client";
import { fragment } from "../game/links.js";

/** The link from a game to its league's page, if it is in a league. */
export function LeagueLink({ game: { id, league } }: { game: Pick<Game, "id" | "league"> }) {
  if (!league) return null;
  return (
    <a class="button" href={fragment({ league: id })}>
      <span>
        League table: <bdi>{league}</bdi>
      </span>
    </a>
  );
}
