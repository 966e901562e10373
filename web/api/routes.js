// Every route that the table uses.

/** @import * as Api from "./types.js" */
import { request } from "./client.js";

/** @param {string} id */
export const gamePath = (id) => `v1/games/${encodeURIComponent(id)}`;

export { getRules } from "../game/score-sheet.js";

/** @param {Record<string, unknown>} rules @returns {Promise<Api.Explanation>} */
export const explainRules = (rules) => request("POST", "v1/rules/explain", { body: { rules } });

/** @param {Api.Face[]} faces @param {Api.HouseRules} rules
 * @returns {Promise<{options: Api.Option[]}>} */
export const scoreDice = (faces, rules) => request("POST", "v1/score", { body: { faces, rules } });

/** @param {Record<string, string | number | boolean | undefined>} fields */
function query(fields) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

// Options for requests that are polled, and so need no retries.
const ONCE = { attempts: 1, timeoutSeconds: 8 };

/** @param {Api.Game["status"]} status @param {string} [cursor] @returns {Promise<Api.Games>} */
export const listGames = (status, cursor) =>
  request("GET", `v1/games?${query({ status, cursor, limit: 10 })}`, ONCE);

/** @param {Api.NewGame} body @param {string} [token] @returns {Promise<Api.Seated>} */
export const createGame = (body, token) => request("POST", "v1/games", { body, token });

/**
 * @param {string} id
 * @param {{name: string, invite: string | null}} body
 * @param {string} [token]
 * @returns {Promise<Api.Seated>}
 */
export const joinGame = (id, body, token) =>
  request("POST", `${gamePath(id)}/join`, { body, token });

/**
 * @param {string} id
 * @param {string} token
 * @param {number} [expected_version]
 * @returns {Promise<{events: Api.GameEvent[]}>}
 */
export const cancelGame = (id, token, expected_version) =>
  request("POST", `${gamePath(id)}/cancel`, { body: { expected_version }, token });

/** @param {string} id @param {Api.Credential} credential @returns {Promise<Api.Seated>} */
export const joinRematch = (id, { token, seat }) =>
  request("POST", `${gamePath(id)}/rematch`, { body: { seat }, token });

/** @param {string} id @returns {Promise<Api.Game>} */
export const getRematch = (id) => request("GET", `${gamePath(id)}/rematch`, ONCE);

/** @param {string} id @param {{attempts?: number}} [options] @returns {Promise<Api.Game>} */
export const getGame = (id, options) => request("GET", gamePath(id), options);

/**
 * @param {string} id
 * @param {number} after
 * @returns {Promise<{events: Api.GameEvent[]}>}
 */
export const getEvents = (id, after) =>
  request("GET", `${gamePath(id)}/events?after=${after}`, { ...ONCE, timeoutSeconds: 4 });

/** @param {string} id @returns {Promise<Api.Log>} */
export const getLog = (id) => request("GET", `${gamePath(id)}/log`);

/**
 * @param {string} id
 * @param {Api.Action} action
 * @param {Api.Credential} credential
 * @param {Api.Move} body
 * @param {() => void} [onRetry]
 * @returns {Promise<{game: Api.Game, events: Api.GameEvent[]}>}
 */
export const move = (id, action, { token, seat }, body, onRetry) =>
  request("POST", `${gamePath(id)}/${action}`, { body: { ...body, seat }, token, onRetry });

/** @param {string} id @param {{attempts?: number}} [options] @returns {Promise<Api.Hint>} */
export const getHint = (id, options) => request("GET", `${gamePath(id)}/hint`, options);

/** @param {Api.Position} position @param {Api.HouseRules} rules @returns {Promise<Api.Advice>} */
export const getAdvice = (position, rules) =>
  request("POST", "v1/advice", { body: { ...position, rules } });

/** @param {Record<string, unknown>} rules @returns {Promise<Api.StrategyCard>} */
export const getStrategy = (rules) =>
  request("POST", "v1/strategy", { body: { rules }, timeoutSeconds: 60 });

/** @param {string} id @param {AbortSignal} signal @param {() => void} [onPending]
 * @returns {Promise<Api.Review>} */
export const getReview = (id, signal, onPending) =>
  request("GET", `${gamePath(id)}/review`, { signal, onPending });

/**
 * Throw unless the log is a legal game.
 * @param {Blob} body
 * @returns {Promise<unknown>}
 */
export const checkLog = (body) => request("POST", "v1/replays", { body, timeoutSeconds: 120 });

/** @param {string} name @returns {Promise<{account: Api.Account, key: string}>} */
export const createAccount = (name) =>
  request("POST", "v1/accounts", { body: { name }, attempts: 1 });

/** @param {string} token @returns {Promise<Api.Account>} */
export const getAccount = (token) => request("GET", "v1/account", { token });

/** @param {string} token @param {string} name @returns {Promise<Api.Account>} */
export const renameAccount = (token, name) =>
  request("PATCH", "v1/account", { body: { name }, token, ...ONCE });

/**
 * @param {string} token
 * @param {Parameters<typeof query>[0]} filter
 * @returns {Promise<Api.Games>}
 */
export const listOwnGames = (token, filter) =>
  request("GET", `v1/account/games?${query(filter)}`, { token, ...ONCE });

/**
 * @param {string} token
 * @param {string} scoring
 * @param {string} [cursor]
 * @returns {Promise<Api.Standings>}
 */
export const listStandings = (token, scoring, cursor) =>
  request("GET", `v1/account/standings?${query({ scoring, cursor, limit: 10 })}`, {
    token,
    ...ONCE,
  });

/**
 * @param {string} id
 * @param {Api.Order} order
 * @param {string} [cursor]
 * @returns {Promise<Api.Standings>}
 */
export const listLeagueStandings = (id, order, cursor) =>
  request("GET", `${gamePath(id)}/standings?${query({ order, cursor, limit: 100 })}`);

/**
 * @param {string} token
 * @param {number | undefined} after
 * @param {number} wait
 * @param {AbortSignal} signal
 * @returns {Promise<{notices: unknown[], next_after: number, has_more: boolean}>}
 */
export const getNotices = (token, after, wait, signal) =>
  request("GET", `v1/account/notices?${query({ after, wait, limit: 1000 })}`, {
    token,
    signal,
    attempts: 1,
    timeoutSeconds: wait + 5,
  });
