// Who plays in a new game, as the form holds it.

import type { PlayerRequest, PublicAccount } from "greed-client";
import { NO_NAME } from "../game/account.js";
import type { SavedSetup } from "../game/storage.js";

/** The three ways in. Each has its own line-up. */
export type Way = "ais" | "friend" | "realDice";

export interface SeatRow {
  key: number;
  isAi: boolean;
  level?: string;
  /** Where a person plays: `human` on this device, and `open` on their own. */
  where: "human" | "open";
  name: string;
  /** The account that is challenged to take the seat. */
  account?: string;
  /** Their total so far, in a game that is taken over from paper. */
  total: string;
}

// A preview only. AI seats are sent without names, and the server gives them these.
const AI_NAMES = ["Claude", "Gwen", "Gemma"];

let rowsMade = 0;

export function rowFor({ kind, name, level, account }: PlayerRequest): SeatRow {
  return {
    key: ++rowsMade,
    isAi: kind === "ai",
    level: level ?? undefined,
    where: kind === "open" ? "open" : "human",
    name: name ?? "",
    account: account ?? undefined,
    total: "",
  };
}

export function wayOf(saved: SavedSetup | null): Way {
  if (saved?.realDice) return "realDice";
  return saved?.players.slice(1).some(({ kind }) => kind !== "ai") ? "friend" : "ais";
}

/** Return each way's usual line-up, or that of the player's last game, or a challenge. */
export function firstLineUps(saved: SavedSetup | null, challenged: PublicAccount | null) {
  const [person, ai] = [{ kind: "human" }, { kind: "ai" }] as const;
  const wanted: Record<Way, PlayerRequest[]> = {
    ais: [person, ai, ai, ai],
    friend: [person, { kind: "open" }],
    realDice: [person, person],
  };
  if (saved) wanted[wayOf(saved)] = saved.players;
  if (challenged)
    wanted.friend = [person, { kind: "open", account: challenged.id, name: challenged.name }];
  return {
    ais: wanted.ais.map(rowFor),
    friend: wanted.friend.map(rowFor),
    realDice: wanted.realDice.map(rowFor),
  };
}

/** Return the row as it was filled in, to be offered again next time. */
export function typedIn({ isAi, level, where, name }: SeatRow): PlayerRequest {
  if (isAi) return { kind: "ai", level };
  return where === "open" ? { kind: "open" } : { kind: "human", name: name.trim() };
}

/** Return the row as it is sent to the server. */
export function playerIn(row: SeatRow, seat: number): PlayerRequest {
  const typed = typedIn(row);
  const { account, name } = row;
  // A rival who has no name yet chooses one when they join.
  if (typed.kind === "open" && account)
    return { ...typed, account, name: name === NO_NAME ? null : name };
  return typed.name === "" ? { ...typed, name: `Player ${seat + 1}` } : typed;
}

/** Return the name that each seat will have. */
export function seatNames(rows: SeatRow[]) {
  const names = rows.map((row, seat) => playerIn(row, seat).name);
  const taken = names.map((name) => name?.toLowerCase());
  const free = rows
    .map((_, index) => AI_NAMES[index] ?? `AI ${index + 1}`)
    .filter((name) => !taken.includes(name.toLowerCase()));
  return rows.map((row, seat) => {
    if (row.isAi) return free.shift() ?? "";
    return names[seat] ?? (row.account ? "Reserved seat" : "Open seat");
  });
}
