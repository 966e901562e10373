// Formats numbers, names and results as text.

/** @import {Face, Play, Seat} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "./dom.js" */
import { dice, faceName } from "./dice.js";
import { el } from "./dom.js";

/** @type {Record<string, string>} */
const NO_WINNER = {
  abandoned: "The game was abandoned.",
  too_long: "The game ran too long.",
  cancelled: "The game was cancelled.",
};

/** @param {{reason: string | null, declined_by?: number} | null} ending @param {Seat[]} players */
export function whyNobodyWon(ending, players) {
  const decliner = players.find(({ seat }) => seat === ending?.declined_by)?.reserved_for?.name;
  if (decliner) return [el("bdi", {}, decliner), " declined the challenge."];
  return [NO_WINNER[ending?.reason ?? ""] ?? "The game is over."];
}

/** @param {number} points */
export const formatPoints = (points) => points.toLocaleString("en");

/**
 * Read points as people type them, such as "1,250", "1.250" or "1 250". Return NaN for other text.
 * @param {string} text
 */
export function pointsIn(text) {
  const plain = text.normalize("NFKC").trim();
  return /^\d+([,.'’ ]\d{3})*$/.test(plain) ? Number(plain.replace(/\D/g, "")) : Number.NaN;
}

/** @param {number} chance */
export const formatPercent = (chance) => `${(chance * 100).toFixed(1)}%`;

/**
 * Format a change in the chance of winning, in percentage points.
 * @param {number} change
 */
export function formatChange(change) {
  const size = Math.abs(change * 100).toFixed(1);
  return Number(size) ? `${change < 0 ? "−" : "+"}${size}` : size;
}

/** @param {number} number @param {string} one */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} number */
function ordinal(number) {
  /** @type {Record<string, string>} */
  const endings = { one: "st", two: "nd", few: "rd" };
  return number + (endings[new Intl.PluralRules("en", { type: "ordinal" }).select(number)] ?? "th");
}

/** @param {string} name A name from the API, such as `minimum_bank`. */
export const label = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

/**
 * Return a player's name in a <bdi>, so that a right-to-left name cannot reorder its sentence.
 * @param {Seat} player
 */
export const nameOf = (player) =>
  el(
    "bdi",
    {},
    player.name ??
      player.reserved_for?.name ??
      (player.reserved_for ? "Reserved seat" : "Open seat"),
  );

/** Return text such as "Ada’s 11th turn". @param {GameState} state @returns {Child[]} */
export function whoseTurn({ turn, players }) {
  const player = players[turn?.seat ?? 0];
  return [nameOf(player), `’s ${ordinal(player.turns)} turn`];
}

/** @param {Seat[]} players */
export const playerNames = (players) =>
  players
    .map(
      (player) =>
        player.name ??
        player.reserved_for?.name ??
        (player.reserved_for ? "reserved seat" : "open seat"),
    )
    .join(", ");

/** @param {number} seconds */
export function duration(seconds) {
  /** @type {[number, string][]} */
  const units = [
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ];
  const [size, unit] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return count(seconds / size, unit);
}

/** @param {Play} play @param {Face[] | null} roll @param {boolean | undefined} pips
 * @returns {Child[]} */
export function describePlay({ set_aside, then, carry_over }, roll, pips) {
  if (carry_over) return ["Carry over"];
  if (!set_aside || !roll) return [label(then)];
  const faces = set_aside.map((position) => roll[position]).sort();
  if (pips) faces.sort((a, b) => faceName(a, pips).localeCompare(faceName(b, pips)));
  return ["Keep ", dice(faces, pips), ` and ${then}`];
}

/** @param {GameState} state @returns {[headline: Child[], ...detail: Child[]]} */
export function outcome({ result, players }) {
  const winner = players.find((player) => player.seat === result?.winner);
  if (!winner) return [["Nobody wins"], ...whyNobodyWon(result, players)];
  const headline = [nameOf(winner), " wins!"];
  if (result?.reason === "last_player") return [headline, "Everyone else has left the game."];
  const points = `${formatPoints(winner.score)} points`;
  if (result?.reason === "reached_target")
    return [headline, `First to the target, with ${points}.`];
  const tied = players.some(
    (other) => other !== winner && !other.out && other.score === winner.score,
  );
  return [
    headline,
    tied ? `A tie on ${points} goes to whoever got there first.` : `With ${points}.`,
  ];
}
