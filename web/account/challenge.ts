import type { CreateGameRequest, Game } from "greed-client";
import { client } from "../app/client.js";
import { fragment } from "../game/links.js";
import { getRules, same } from "../game/score-sheet.js";
import { startGame } from "../game/seats.js";
import { savedAccount } from "../game/storage.js";

const GAMES_SEARCHED = 100;

/**
 * Create a game and go to its table. If it is a challenge, and the same one is still waiting for an
 * answer, go to that instead.
 */
export async function startOnce(wanted: CreateGameRequest, name?: string) {
  const waiting = await sameChallenge(wanted);
  if (waiting) location.hash = fragment({ game: waiting.id });
  else await startGame(wanted, name);
}

async function sameChallenge(wanted: CreateGameRequest) {
  const me = savedAccount();
  if (!me || !wanted.players.some(({ account }) => account)) return;
  const query = { status: "waiting", limit: GAMES_SEARCHED } as const;
  const found = await Promise.all([
    client.listAccountGames(query, { token: me.key }),
    client.explainRules({ rules: wanted.rules }),
    getRules(),
    // Creating the game reports the same problem, next to its field.
  ]).catch(() => null);
  if (!found) return;
  const [{ games }, { rules }, book] = found;
  const seats = wanted.players.map((it) => [it.kind, it.account ?? null, it.ref ?? null]);
  const seatsOf = ({ players }: Game) =>
    players.map(({ kind, reserved_for: it }) => [kind, it?.account ?? null, it?.ref ?? null]);
  return games.find(
    (game) =>
      game.host === me.id &&
      !game.rematch_of &&
      game.public === Boolean(wanted.public) &&
      game.turn_seconds === (wanted.turn_seconds ?? null) &&
      same(seatsOf(game), seats) &&
      same({ ...book.presets[0].rules, ...game.rules }, rules),
  );
}
