// What this browser remembers: its account, its seats, and what it needs to check the dice later.

/** @import {Account, NamedRules, Seated} from "../api/types.js" */

/**
 * @typedef {object} SavedGame
 * @property {Record<number, string>} tokens By seat.
 * @property {Record<number, string>} spares From links to seats that were already held.
 * @property {string | null} invite
 * @property {string | null} commitment As first seen, while the secret was still hidden.
 * @property {number | null} committedAt The game's version then. Release 1.0 did not save it.
 * @property {Record<number, string>} nonces Each is for the first roll after that version, in its turn.
 * @property {number[]} rolledFor The seats that they were sent for.
 * @property {{version: number, digest: string, rolls: number} | null} seen The log so far.
 * @property {boolean} rewound Whether the server has been seen to lose events once dice were rolled.
 * @property {string | null} account The one whose lists have the game.
 * @property {boolean} finished
 * @property {number} seenAt
 */

const GAME = "greed.game.";
const TABLES = "greed.tables";
const GAMES_KEPT = 100;

/** What storage refused, as it may in a private window. It lasts until the page closes. */
const unsaved = new Map();

/** @param {string} key @returns {any} */
function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @param {string} id @returns {SavedGame} */
export function savedGame(id) {
  const seats = { tokens: {}, spares: {}, invite: null, finished: false, seenAt: 0 };
  const sent = { nonces: {}, rolledFor: [] };
  const seen = { commitment: null, committedAt: null, seen: null, rewound: false };
  return { ...seats, ...sent, ...seen, account: null, ...read(GAME + id) };
}

/** @param {string} id @param {Partial<SavedGame>} change */
export function saveGame(id, change) {
  write(GAME + id, { ...savedGame(id), ...change, seenAt: Date.now() });
}

/** @param {string} id */
export function survivesReload(id) {
  return !unsaved.has(GAME + id);
}

/** @param {Seated} reply */
export function saveSeats({ game, tokens, invite }) {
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

/** @param {string} id @param {number} seat */
function forgetSeat(id, seat) {
  const { [seat]: _, ...tokens } = savedGame(id).tokens;
  saveGame(id, { tokens });
}

/**
 * Drops a token that the server has refused, for the seat's spare if it has one.
 * @param {string} id
 * @param {number} seat
 */
export function replaceToken(id, seat) {
  const {
    tokens,
    spares: { [seat]: spare, ...spares },
  } = savedGame(id);
  const usable = Boolean(spare) && spare !== tokens[seat];
  if (usable) saveGame(id, { tokens: { ...tokens, [seat]: spare }, spares });
  else forgetSeat(id, seat);
}

/** The latest first. */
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

/** The scoring tables that were made or received here. @returns {NamedRules[]} */
export const keptTables = () => read(TABLES) ?? [];

/** @param {string} name */
const tablesBut = (name) => keptTables().filter((table) => table.name !== name);

/** Says whether it will survive a reload. @param {NamedRules} table */
export function keepTable(table) {
  write(TABLES, [...tablesBut(table.name), table]);
  return !unsaved.has(TABLES);
}

/** @param {string} name */
export const forgetTable = (name) => write(TABLES, tablesBut(name));

/** @returns {(Account & {key: string}) | null} */
export const savedAccount = () => read("greed.account");

/** @param {ReturnType<typeof savedAccount>} account */
export const saveAccount = (account) => write("greed.account", account);

/** Those whose keys the server has refused. @returns {(Account & {key: string})[]} */
export const formerAccounts = () => read("greed.former-accounts") ?? [];

/** @param {ReturnType<typeof formerAccounts>} accounts */
export const saveFormerAccounts = (accounts) => write("greed.former-accounts", accounts);

/** @param {"name" | "pace" | "scoring" | "sounds"} name @returns {string} */
export const preference = (name) => read(`greed.${name}`) ?? "";

/** @param {"name" | "pace" | "scoring" | "sounds"} name @param {string} value */
export const savePreference = (name, value) => write(`greed.${name}`, value);
