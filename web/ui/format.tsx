// Formats numbers and names as text.

import type { Game, Player } from "greed-client";
import type { ComponentChildren } from "preact";

export const formatPoints = (points: number) => points.toLocaleString("en");

/** Read points as people type them, such as "1,250", "1.250" or "1 250". Other text gives NaN. */
export function pointsIn(text: string) {
  const plain = text.normalize("NFKC").trim();
  return /^\d+([,.'’ ]\d{3})*$/.test(plain) ? Number(plain.replace(/\D/g, "")) : Number.NaN;
}

export const formatPercent = (chance: number) => `${(chance * 100).toFixed(1)}%`;

export const count = (number: number, one: string, many = `${one}s`) =>
  `${number} ${number === 1 ? one : many}`;

export const countDice = (number: number) => count(number, "die", "dice");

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
