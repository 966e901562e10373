// Formats numbers and names as text.

import type { Face, Game, Player } from "greed-client";
import type { ComponentChildren } from "preact";
import { Dice, faceName } from "./dice.js";

export const formatPoints = (points: number) => points.toLocaleString("en");

/** Read points as people type them, such as "1,250", "1.250" or "1 250". Other text gives NaN. */
export function pointsIn(text: string) {
  const plain = text.normalize("NFKC").trim();
  return /^\d+([,.'’ ]\d{3})*$/.test(plain) ? Number(plain.replace(/\D/g, "")) : Number.NaN;
}

export const formatPercent = (chance: number) => `${(chance * 100).toFixed(1)}%`;

export const count = (number: number, one: string, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;

export function ordinal(number: number) {
  const endings: Record<string, string> = { one: "st", two: "nd", few: "rd" };
  return number + (endings[new Intl.PluralRules("en", { type: "ordinal" }).select(number)] ?? "th");
}

/** Turn a name from the API, such as `minimum_bank`, into words. */
export const label = (name: string) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

export function duration(seconds: number) {
  const units: [number, string][] = [
    [86_400, "day"],
    [3600, "hour"],
    [60, "minute"],
  ];
  const [size, unit] = units.find(([size]) => seconds % size === 0) ?? [1, "second"];
  return count(seconds / size, unit);
}

type Named = Pick<Player, "seat" | "name" | "reserved_for">;
type Ending = Pick<Game, "declined_by"> & { reason: string | null; players: Named[] };

export const playerName = ({ name, reserved_for }: Named) =>
  name ?? reserved_for?.name ?? (reserved_for ? "Reserved seat" : "Open seat");

/** A player's name. The <bdi> stops a right-to-left name from reordering its sentence. */
export const Name = ({ player }: { player: Named }) => <bdi>{playerName(player)}</bdi>;

const NO_WINNER: Record<string, string> = {
  abandoned: "The game was abandoned.",
  too_long: "The game ran too long.",
  cancelled: "The game was cancelled.",
};

export function whyNobodyWon({ players, reason, declined_by }: Ending): ComponentChildren {
  const decliner = players.find(({ seat }) => seat === declined_by)?.reserved_for?.name;
  if (decliner) return [<bdi>{decliner}</bdi>, " declined the challenge."];
  return NO_WINNER[reason ?? ""] ?? "The game is over.";
}

export const playerNames = (players: Named[]) =>
  players.map((it) => it.name ?? it.reserved_for?.name ?? playerName(it).toLowerCase()).join(", ");

// For the screens that are not yet components.

export const nameOf = (player: Named) => <Name player={player} />;

export function formatChange(change: number) {
  const size = Math.abs(change * 100).toFixed(1);
  return Number(size) ? `${change < 0 ? "−" : "+"}${size}` : size;
}

export function whoseTurn({ turn, players }: import("../game/state.js").GameState) {
  const player = players[turn?.seat ?? 0];
  return [nameOf(player), `’s ${ordinal(player.turns)} turn`];
}

export function describePlay(
  { set_aside, then, carry_over }: import("../api/types.js").Play,
  roll: Face[] | null,
  pips?: boolean,
) {
  if (carry_over) return ["Carry over"];
  if (!set_aside || !roll) return [label(then)];
  const faces = set_aside.map((position) => roll[position]).sort();
  if (pips) faces.sort((a, b) => faceName(a, pips).localeCompare(faceName(b, pips)));
  return ["Keep ", <Dice faces={faces} pips={pips} />, ` and ${then}`];
}
