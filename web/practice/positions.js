// Finds the positions to practise in reviews, and remembers in this browser which were missed.

/** @import {Decision, MistakeTotal} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
import { codeOf } from "../api/client.js";
import { getLog, getReview, listOwnGames } from "../api/routes.js";
import { seatsHeld } from "../game/seats.js";
import { statesOf } from "../game/state.js";
import { savedAccount, savedGames, savedPractice, savePractice } from "../game/storage.js";
import { isCostly } from "../ui/advice.js";
import { card, el } from "../ui/dom.js";
import { count } from "../ui/format.js";
import { notify } from "../ui/messages.js";

/**
 * @typedef {object} Drill A decision to make again.
 * @property {string} game
 * @property {Decision} decision
 * @property {GameState} state The game just before the decision.
 * @property {boolean} mine Whether this browser holds the seat that made it.
 * @property {boolean} exact Whether the chances of winning are exact, rather than estimates.
 */

const RECENT_GAMES = 8;
const GAMES_SEARCHED = 100;
const DRILLS_AT_A_TIME = 10;
const RESULTS_KEPT = 1000;
const REVIEW_WAIT_MS = 30_000;

/** @param {Drill} drill @param {{game: string, version: number}} result */
const isFor = ({ game, decision }, result) =>
  result.game === game && result.version === decision.version;

/** @param {Drill} drill @param {boolean} missed */
export function recordResult(drill, missed) {
  const others = savedPractice().filter((result) => !isFor(drill, result));
  const result = { game: drill.game, version: drill.decision.version, missed };
  savePractice([...others, result].slice(-RESULTS_KEPT));
}

const misses = () => savedPractice().filter(({ missed }) => missed);

/** @param {Drill} a @param {Drill} b */
const byCost = (a, b) => b.decision.cost - a.decision.cost;

/**
 * Return every decision of a finished game that was not the best.
 * @param {string} game
 * @param {AbortSignal} signal
 * @returns {Promise<Drill[]>}
 */
async function mistakesIn(game, signal) {
  const states = statesOf((await getLog(game)).events);
  const deadline = AbortSignal.timeout(REVIEW_WAIT_MS);
  const review = await getReview(game, AbortSignal.any([signal, deadline])).catch((error) => {
    throw deadline.aborted ? new Error("The review is not ready yet. Try again soon.") : error;
  });
  const mySeats = seatsHeld(game, states[states.length - 1].players);
  return review.decisions
    .filter(({ played }) => played.mistake)
    .map((decision) => {
      // Versions start at 1, so this is the state one event before the decision.
      const shown = states[decision.version - 2];
      // After an undo, use the state that it restored, which does not announce the undo.
      const state = (shown.last.type === "move_undone" && shown.before) || shown;
      return { game, decision, state, mine: mySeats.includes(decision.seat), exact: review.exact };
    });
}

/**
 * Return these seats' costly positions in one game, the costliest first, and the kinds of mistake
 * that this browser's player made in those seats.
 * @param {string} game
 * @param {number[]} seats
 * @param {AbortSignal} signal
 */
export async function gameDrills(game, seats, signal) {
  const all = await mistakesIn(game, signal);
  const theirs = all.filter(({ decision }) => seats.includes(decision.seat));
  const drills = theirs.filter(({ decision }) => isCostly(decision.cost)).sort(byCost);
  return { drills, kinds: mistakeKinds(theirs.filter(({ mine }) => mine)) };
}

/**
 * Return the positions that the player missed, and then the costliest untried ones of recent games.
 * @param {AbortSignal} signal
 */
export async function recentDrills(signal) {
  const missed = misses().slice(0, DRILLS_AT_A_TIME);
  const recent = await recentGames();
  const games = [...new Set([...missed.map(({ game }) => game), ...recent])];
  /** @type {unknown[]} */
  const errors = [];
  const found = games.map((game) =>
    mistakesIn(game, signal).catch((error) => {
      if (codeOf(error) !== "game_not_found") errors.push(error);
      else savePractice(savedPractice().filter((result) => result.game !== game));
      return [];
    }),
  );
  const all = (await Promise.all(found)).flat();
  signal.throwIfAborted();
  if (errors.length && !all.length) throw errors[0];
  if (errors.length) notify(`This leaves out ${count(errors.length, "game")} that did not load.`);

  const tried = savedPractice();
  const own = all.filter(({ mine, game }) => mine && recent.includes(game));
  const untried = own.filter(
    (drill) => isCostly(drill.decision.cost) && !tried.some((result) => isFor(drill, result)),
  );
  const again = missed.flatMap((result) => all.filter((drill) => isFor(drill, result)));
  const drills = [...again, ...untried.sort(byCost)].slice(0, DRILLS_AT_A_TIME);
  return { drills, kinds: mistakeKinds(own) };
}

/**
 * Return the ids of the latest games that the player finished, from the account and from this
 * browser. The account also lists games that were cancelled, or that it only hosted.
 */
async function recentGames() {
  const key = savedAccount()?.key;
  const filter = { status: "finished", limit: GAMES_SEARCHED };
  const page = key ? await listOwnGames(key, filter).catch(notify) : null;
  const listed = page?.games ?? [];
  const played = listed.filter(
    ({ id, players, reason }) => reason !== "cancelled" && seatsHeld(id, players).length > 0,
  );
  const unlisted = savedGames()
    .filter(({ finished, tokens }) => finished && Object.keys(tokens).length > 0)
    .filter(({ id }) => !listed.some((game) => game.id === id));
  return [played, unlisted].flatMap((games) => games.slice(0, RECENT_GAMES).map(({ id }) => id));
}

/** Add up mistakes by kind, the commonest first. @param {Drill[]} drills */
function mistakeKinds(drills) {
  /** @type {Map<string, MistakeTotal>} */
  const totals = new Map();
  for (const { decision } of drills) {
    const kind = decision.played.mistake ?? "";
    const total = totals.get(kind) ?? { kind, count: 0, cost: 0 };
    totals.set(kind, { kind, count: total.count + 1, cost: total.cost + decision.cost });
  }
  return [...totals.values()].sort((a, b) => b.count - a.count || b.cost - a.cost);
}

/** Build the first page's card. It loads no reviews, so that the page stays quick. */
export function practiceCard() {
  const missed = Math.min(misses().length, DRILLS_AT_A_TIME);
  return card(
    "Practice",
    el(
      "p",
      { class: "small" },
      "Choose again in the costliest positions of your recent games.",
      missed > 0 && ` It starts with ${count(missed, "position")} that you missed last time.`,
    ),
    el("a", { class: "button", href: "#practice" }, "Retry your mistakes"),
  );
}
