// The game in words.

/** @import {Face, Play, ScoreSheet, Seat} from "../api/types.js" */
/** @import {Scene} from "../game/scene.js" */
/** @import {Child} from "./dom.js" */
import { combinationName } from "../game/score-sheet.js";
import { dice, faceName } from "./dice.js";
import { el } from "./dom.js";

/** @type {Record<string, string>} */
const NO_WINNER = {
  abandoned: "The game was abandoned.",
  too_long: "The game ran too long.",
  cancelled: "The game was called off.",
};

/** @param {string | null} [reason] */
export const whyNobodyWon = (reason) => NO_WINNER[reason ?? ""] ?? "The game is over.";

/** @param {number} points */
export const figure = (points) => points.toLocaleString("en");

/** @param {number} chance */
export const percent = (chance) => `${(chance * 100).toFixed(1)}%`;

/**
 * A change in the chance of winning, in percentage points.
 * @param {number} change
 */
export function signed(change) {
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
 * Isolated, so that a right-to-left name cannot reorder its sentence.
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

/** Such as "Ada’s 11th turn". @param {Scene} scene @returns {Child[]} */
export function whoseTurn({ turn, players }) {
  const player = players[turn?.seat ?? 0];
  return [nameOf(player), `’s ${ordinal(player.turns)} turn`];
}

/** @param {Seat[]} players */
export const lineUp = (players) =>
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
export function describePlay({ set_aside, then }, roll, pips) {
  if (!set_aside || !roll) return [label(then)];
  const faces = set_aside.map((position) => roll[position]).sort();
  if (pips) faces.sort((a, b) => faceName(a, pips).localeCompare(faceName(b, pips)));
  return ["Keep ", dice(faces, pips), ` and ${then}`];
}

/** @param {Scene} scene @returns {[headline: Child[], detail: string]} */
export function outcome({ result, players }) {
  const winner = players.find((player) => player.seat === result?.winner);
  if (!winner) return [["Nobody wins"], whyNobodyWon(result?.reason)];
  const headline = [nameOf(winner), " wins!"];
  if (result?.reason === "last_player") return [headline, "The last player at the table."];
  const points = `${figure(winner.score)} points`;
  const tied = players.some(
    (other) => other !== winner && !other.out && other.score === winner.score,
  );
  return [
    headline,
    tied ? `A tie on ${points} goes to whoever got there first.` : `With ${points}.`,
  ];
}

/**
 * The scene's last event, or null if there is nothing to say.
 * @param {Scene} scene
 * @param {ScoreSheet} sheet
 * @returns {Child[] | null}
 */
export function tell(scene, sheet) {
  const { pips } = scene.setup.rules;
  const event = scene.last;
  const player = "seat" in event ? scene.players[event.seat] : undefined;
  const name = player && nameOf(player);
  const lost = "points_lost" in event && event.points_lost ? figure(event.points_lost) : "";
  const loss = lost ? ` and loses ${lost}.` : ".";
  switch (event.type) {
    case "game_created":
      return [`A new game, to ${figure(event.rules.target)}.`];
    case "player_joined":
      return [name, " takes a seat."];
    case "player_left":
      return [`Seat ${event.seat + 1} is open again.`];
    case "game_started":
      return ["The game begins."];
    case "turn_started":
      return [name, "’s turn."];
    case "turn_extended":
      return [name, " gets back the time that the service was down."];
    case "dice_rolled":
      return [name, event.hot ? " takes a hot roll: " : " rolls ", dice(event.faces, pips)];
    case "dice_set_aside": {
      const called = combinationName(sheet, event.faces);
      const worth = ` for ${figure(event.points)}${called ? `: ${called}` : ""}.`;
      return [name, " keeps ", dice(event.faces, pips), worth];
    }
    case "turn_banked":
      return [name, ` banks ${figure(event.points)}, making ${figure(event.score)}.`];
    case "greeded_out":
      return [name, ` greeds out${loss}`];
    case "turn_timed_out":
      return [name, ` runs out of time${loss}`];
    case "final_round_started":
      return [name, ` opens the final round. The score to beat is ${figure(player?.score ?? 0)}.`];
    case "player_resigned":
      return [
        name,
        event.reason === "timed_out" ? " is out: out of time three turns in a row." : " resigns.",
      ];
    case "game_finished": {
      const [headline, detail] = outcome(scene);
      return [...headline, " ", detail];
    }
    default:
      return null;
  }
}
