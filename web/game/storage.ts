// Local storage: the account, seats, preferences, and records for the dice check. Browsers hold
// data from earlier releases, so the keys and the property names must not change.

import { signal } from "@preact/signals";
import type { Account, Face, PlayerRequest, Rules, Table } from "greed-client";

/** What has been entered with real dice, and not yet sent. */
export interface Draft {
  faces: Face[];
  /** A turn's total, as it was typed. */
  total: string;
  /** Whether the turn takes the carry-over. */
  carrying: boolean;
  /** Whether a complete roll waits for the player, because it was undone or could not be sent. */
  held: boolean;
}

export interface SavedGame {
  /** By seat. */
  tokens: Record<number, string>;
  invite: string | null;
  /** As first seen, while the secret was still hidden. */
  commitment: string | null;
  /** The game's version then. Release 1.0 did not save it. */
  committedAt: number | null;
  /** By version. Each was sent for the next roll of that turn. */
  nonces: Record<number, string>;
  /** The nonces of rolls that may not have reached the server, or that it refused. */
  undelivered: string[];
  /** The seats that this browser has rolled for. */
  rolledFor: number[];
  /** A hash of the log. */
  seen: { version: number; digest: string; rolls: number } | null;
  /** Whether the server lost events after this browser saw a roll. */
  rewound: boolean;
  /** The id of the account that lists this game. */
  account: string | null;
  /** `after` is the version of the last move before it. */
  draft?: Draft & { after: number };
  finished: boolean;
  seenAt: number;
}

export const GAME = "greed.game.";
const TABLES = "greed.tables";
const GAMES_KEPT = 100;

/** Holds values that storage refused, as it may in a private window, until the page closes. */
const unsaved = new Map<string, unknown>();

export function read<Value>(key: string): Value | null {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

export function write(key: string, value: unknown) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

export function savedGame(id: string): SavedGame {
  const seats = { tokens: {}, invite: null, finished: false, seenAt: 0 };
  const sent = { nonces: {}, undelivered: [], rolledFor: [] };
  const seen = { commitment: null, committedAt: null, seen: null, rewound: false };
  return { ...seats, ...sent, ...seen, account: null, ...read<SavedGame>(GAME + id) };
}

export function saveGame(id: string, change: Partial<SavedGame>) {
  write(GAME + id, { ...savedGame(id), ...change, seenAt: Date.now() });
}

export const survivesReload = (id: string) => !unsaved.has(GAME + id);

/** Save the seats that were just taken. A guest passes the `invite` that they joined with. */
export function saveSeats(table: Pick<Table, "game" | "tokens" | "invite">, invite = table.invite) {
  const { game, tokens } = table;
  const before = savedGame(game.id);
  saveGame(game.id, {
    tokens: { ...before.tokens, ...Object.fromEntries(tokens.map((t) => [t.seat, t.token])) },
    invite: invite ?? before.invite,
    account: game.players[tokens[0]?.seat]?.account ?? before.account,
    ...(!before.commitment && { commitment: game.fairness.commitment, committedAt: game.version }),
  });
  const spent = savedGames().filter((old) => old.finished || !Object.keys(old.tokens).length);
  for (const { id } of spent.slice(GAMES_KEPT)) localStorage.removeItem(GAME + id);
}

/** Drop a token that the server refused. */
export function forgetSeat(id: string, seat: number) {
  const { [seat]: _, ...tokens } = savedGame(id).tokens;
  saveGame(id, { tokens });
}

/** Return the saved games, most recently seen first. */
export function savedGames() {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(GAME))
      .map((key) => key.slice(GAME.length))
      .map((id) => ({ id, ...savedGame(id) }))
      .sort((a, b) => b.seenAt - a.seenAt);
  } catch {
    return [];
  }
}

/** A scoring table and house rules, under the name that a player gave them. */
export interface NamedRules {
  name: string;
  rules: Rules;
}

export const savedTables = () => read<NamedRules[]>(TABLES) ?? [];

const tablesExcept = (name: string) => savedTables().filter((table) => table.name !== name);

/** Save a scoring table, and return whether it will survive a reload. */
export function saveTable(table: NamedRules) {
  write(TABLES, [...tablesExcept(table.name), table]);
  return !unsaved.has(TABLES);
}

export const forgetTable = (name: string) => write(TABLES, tablesExcept(name));

/** What the player chose for their last game. A person's name is empty if none was typed. */
export interface SavedSetup {
  players: PlayerRequest[];
  realDice: boolean;
}

export const savedSetup = () => read<SavedSetup>("greed.setup");
export const saveSetup = (setup: SavedSetup) => write("greed.setup", setup);

/** The rules that the player typed on top of a table's, by a path such as `scoring.low_straight`. */
export type RuleChanges = Record<string, string | number | boolean>;

export const savedRuleChanges = () => read<RuleChanges>("greed.rule-changes") ?? {};
export const saveRuleChanges = (changes: RuleChanges) => write("greed.rule-changes", changes);

export type SavedAccount = Pick<Account, "id" | "name"> & { key: string };

const ACCOUNT = "greed.account";
const FORMER_ACCOUNTS = "greed.former-accounts";

// A component that reads the account is drawn again when this or another window changes it.
const accountChanges = signal(0);
const accountChanged = () => {
  accountChanges.value = accountChanges.peek() + 1;
};
addEventListener("storage", ({ key }) => key === ACCOUNT && accountChanged());

export function savedAccount() {
  accountChanges.value;
  return read<SavedAccount>(ACCOUNT);
}

export function saveAccount(account: SavedAccount | null) {
  write(ACCOUNT, account);
  accountChanged();
}

/** Return the accounts whose keys the server refused. */
export const formerAccounts = () => read<SavedAccount[]>(FORMER_ACCOUNTS) ?? [];
export const saveFormerAccounts = (accounts: SavedAccount[]) => write(FORMER_ACCOUNTS, accounts);

type Preference = "coach" | "name" | "notifications" | "pace" | "scoring" | "sounds";

export const preference = (name: Preference) => read<string>(`greed.${name}`) ?? "";
export const savePreference = (name: Preference, value: string) => write(`greed.${name}`, value);

interface PracticeResult {
  game: string;
  version: number;
  missed: boolean;
}

/** Return the positions that the player has practised, oldest first. */
export const savedPractice = () => read<PracticeResult[]>("greed.practice") ?? [];
export const savePractice = (results: PracticeResult[]) => write("greed.practice", results);
