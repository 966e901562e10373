// Finds the positions to practise in reviews, and remembers in this browser which were missed.

import type { MistakeTotal, ReviewDecision } from "greed-client";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { seatsHeld } from "../game/seats.js";
import { savedAccount, savedGames, savedPractice, savePractice } from "../game/storage.js";
import { isCostly } from "../ui/advice.js";
import { count } from "../ui/format.js";
import { notify } from "../ui/messages.js";
import { misses, ROUND_LENGTH } from "./card.js";

/** A decision to make again. */
export interface Drill {
  game: string;
  decision: ReviewDecision;
}

export interface Positions {
  drills: Drill[];
  /** The costly positions that are left out because the player has solved them. */
  solved: Drill[];
  /** The kinds of mistake that the player made in these games. */
  kinds: MistakeTotal[];
}

const RECENT_GAMES = 8;
const GAMES_SEARCHED = 100;
const RESULTS_KEPT = 1000;
// The client waits about 10 s for each try but the first.
const REVIEW_TRIES = 4;

const isFor = ({ game, decision }: Drill, result: { game: string; version: number }) =>
  result.game === game && result.version === decision.version;

export function recordResult(drill: Drill, missed: boolean) {
  const others = savedPractice().filter((result) => !isFor(drill, result));
  const result = { game: drill.game, version: drill.decision.version, missed };
  savePractice([...others, result].slice(-RESULTS_KEPT));
}

const costliest = (drills: Drill[]) =>
  drills
    .filter(({ decision }) => isCostly(decision.cost))
    .sort((a, b) => b.decision.cost - a.decision.cost);

/** Return every decision of a finished game that was not the best, and which are the player's. */
async function mistakesIn(game: string, signal: AbortSignal) {
  let tries = 0;
  function onPending() {
    if (++tries === REVIEW_TRIES) throw new Error("The review is not ready yet. Try again soon.");
  }
  const [{ players }, { decisions }] = await Promise.all([
    client.getGame(game, {}, { signal }),
    client.getReview(game, { signal, onPending }),
  ]);
  const mySeats = seatsHeld(game, players);
  const all: Drill[] = decisions
    .filter(({ played }) => played.mistake)
    .map((decision) => ({ game, decision }));
  return { all, own: all.filter(({ decision }) => mySeats.includes(decision.seat)) };
}

/** Return these seats' costly positions in one game, the costliest first. */
export async function gamePositions(game: string, seats: number[], signal: AbortSignal) {
  const { all, own } = await mistakesIn(game, signal);
  const wanted = ({ decision }: Drill) => seats.includes(decision.seat);
  return { drills: costliest(all.filter(wanted)), solved: [], kinds: kindsOf(own.filter(wanted)) };
}

/** Return the positions that the player missed, and then the costliest untried ones of recent games. */
export async function recentPositions(signal: AbortSignal): Promise<Positions> {
  const missed = misses();
  const recent = await recentGames(signal);
  const games = [...new Set([...missed.map(({ game }) => game), ...recent])];
  const errors: unknown[] = [];
  const found = await Promise.all(
    games.map((game) =>
      mistakesIn(game, signal).catch((error) => {
        if (codeOf(error) !== "game_not_found") errors.push(error);
        else savePractice(savedPractice().filter((result) => result.game !== game));
        return { all: [], own: [] };
      }),
    ),
  );
  signal.throwIfAborted();
  const all = found.flatMap((it) => it.all);
  if (errors.length && !all.length) throw errors[0];
  if (errors.length) notify(`This leaves out ${count(errors.length, "game")} that did not load.`);

  const results = savedPractice();
  const resultOf = (drill: Drill) => results.find((result) => isFor(drill, result));
  const own = found.flatMap((it) => it.own).filter(({ game }) => recent.includes(game));
  const again = missed.flatMap((result) => all.filter((drill) => isFor(drill, result)));
  const untried = costliest(own).filter((drill) => !resultOf(drill));
  return {
    drills: [...again, ...untried].slice(0, ROUND_LENGTH),
    solved: costliest(own).filter((drill) => resultOf(drill)?.missed === false),
    kinds: kindsOf(own),
  };
}

/**
 * Return the ids of the latest games that the player finished, from the account and from this
 * browser. The account also lists games that were cancelled, or that it only hosted.
 */
async function recentGames(signal: AbortSignal) {
  const token = savedAccount()?.key;
  const query = { status: "finished", limit: GAMES_SEARCHED } as const;
  const page =
    token &&
    (await client
      .listAccountGames(query, { token, signal })
      .catch((error) => void (signal.aborted || notify(error))));
  const listed = page ? page.games : [];
  const played = listed.filter(
    ({ id, players, reason }) => reason !== "cancelled" && seatsHeld(id, players).length > 0,
  );
  const unlisted = savedGames()
    .filter(({ finished, tokens }) => finished && Object.keys(tokens).length > 0)
    .filter(({ id }) => !listed.some((game) => game.id === id));
  return [played, unlisted].flatMap((games) => games.slice(0, RECENT_GAMES).map(({ id }) => id));
}

/** Add up mistakes by kind, the commonest first. */
function kindsOf(drills: Drill[]) {
  const totals = new Map<string, MistakeTotal>();
  for (const { decision } of drills) {
    const kind = decision.played.mistake ?? "";
    const total = totals.get(kind) ?? { kind, count: 0, cost: 0 };
    totals.set(kind, { kind, count: total.count + 1, cost: total.cost + decision.cost });
  }
  return [...totals.values()].sort((a, b) => b.count - a.count || b.cost - a.cost);
}
