// Local storage: the account, seats, preferences, and records for the dice check. Browsers hold
// data from earlier releases, so the keys and the property names must not change.

/** @import {Account, NamedRules, NewGame, Seated} from "../api/types.js" */

/**
 * @typedef {object} SavedGame
 * @property {Record<number, string>} tokens By seat.
 * @property {Record<number, string>} spares Unchecked tokens from seat links, which releases
 *   1.0 and 1.1 saved.
 * @property {string | null} invite
 * @property {string | null} commitment As first seen, while the secret was still hidden.
 * @property {number | null} committedAt The game's version then. Release 1.0 did not save it.
 * @property {Record<number, string>} nonces By version. Each was sent for the next roll of that
 *   turn.
 * @property {string[]} undelivered The nonces of rolls that may not have reached the server, or
 *   that it refused.
 * @property {number[]} rolledFor The seats that this browser has rolled for.
 * @property {{version: number, digest: string, rolls: number} | null} seen A hash of the log.
 * @property {boolean} rewound Whether the server lost events after this browser saw a roll.
 * @property {string | null} account The id of the account that lists this game.
 * @property {boolean} finished
 * @property {number} seenAt
 */

const GAME = "greed.game.";
const TABLES = "greed.tables";
const GAMES_KEPT = 100;

/** Holds values that storage refused, as it may in a private window, until the page closes. */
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
  const sent = { nonces: {}, undelivered: [], rolledFor: [] };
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
 * Drop a token that the server refused, and use the seat's spare token if there is one.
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

/** Return the scoring tables that the player saved. @returns {NamedRules[]} */
export const savedTables = () => read(TABLES) ?? [];

/** @param {string} name */
const tablesExcept = (name) => savedTables().filter((table) => table.name !== name);

/** Save a scoring table, and return whether it will survive a reload. @param {NamedRules} table */
export function saveTable(table) {
  write(TABLES, [...tablesExcept(table.name), table]);
  return !unsaved.has(TABLES);
}

/** @param {string} name */
export const forgetTable = (name) => write(TABLES, tablesExcept(name));

/**
 * @typedef {object} SavedSetup What the player chose for their last game.
 * @property {NewGame["players"]} players A person's name is empty if none was typed.
 * @property {boolean} realDice
 */

/** @returns {SavedSetup | null} */
export const savedSetup = () => read("greed.setup");

/** @param {SavedSetup} setup */
export const saveSetup = (setup) => write("greed.setup", setup);

/** Return the rules that the player set on top of a table's. @returns {Record<string, unknown>} */
export const savedRuleChanges = () => read("greed.rule-changes") ?? {};

/** @param {Record<string, unknown>} changes */
export const saveRuleChanges = (changes) => write("greed.rule-changes", changes);

/** @returns {(Account & {key: string}) | null} */
export const savedAccount = () => read("greed.account");

/** @param {ReturnType<typeof savedAccount>} account */
export const saveAccount = (account) => write("greed.account", account);

/** Return the accounts whose keys the server refused. @returns {(Account & {key: string})[]} */
export const formerAccounts = () => read("greed.former-accounts") ?? [];

/** @param {ReturnType<typeof formerAccounts>} accounts */
export const saveFormerAccounts = (accounts) => write("greed.former-accounts", accounts);

/** @param {"coach" | "name" | "pace" | "scoring" | "sounds"} name @returns {string} */
export const preference = (name) => read(`greed.${name}`) ?? "";

/** @param {"coach" | "name" | "pace" | "scoring" | "sounds"} name @param {string} value */
export const savePreference = (name, value) => write(`greed.${name}`, value);

/**
 * Return the positions that the player has practised, oldest first.
 * @returns {{game: string, version: number, missed: boolean}[]}
 */
export const savedPractice = () => read("greed.practice") ?? [];

/** @param {ReturnType<typeof savedPractice>} results */
export const savePractice = (results) => write("greed.practice", results);
