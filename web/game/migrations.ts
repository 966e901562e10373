// Brings what earlier releases stored up to date.

import { codeOf } from "../app/errors.js";
import { holdsSeat } from "./seats.js";
import { GAME, read, type SavedGame, savedGames, write } from "./storage.js";

type OldGame = SavedGame & { spares?: SavedGame["tokens"] };

/**
 * Releases 1.0 and 1.1 saved the token of a seat's link unchecked, as a spare beside the seat's own
 * token. Keep whichever of the two works. If the server cannot say, the next visit tries again.
 */
export function settleSpareTokens() {
  const withSpares = savedGames().filter((game) => Object.keys((game as OldGame).spares ?? {})[0]);
  return Promise.allSettled(withSpares.map(({ id }) => settle(id)));
}

async function settle(id: string) {
  const working: SavedGame["tokens"] = {};
  for (const [seat, token] of Object.entries(read<OldGame>(GAME + id)?.spares ?? {})) {
    const works = await holdsSeat(id, Number(seat), { token, retrySeconds: 0 }).catch(
      (error) => codeOf(error) !== "game_not_found" && Promise.reject(error),
    );
    if (works) working[Number(seat)] = token;
  }
  const { spares: _, ...game } = read<OldGame>(GAME + id) as OldGame;
  write(GAME + id, { ...game, tokens: { ...game.tokens, ...working } });
}
