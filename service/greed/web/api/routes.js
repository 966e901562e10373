// Every route that the table uses.

/** @import * as Api from "./types.js" */
import { request } from "./client.js";

/** @param {string} id */
export const gamePath = (id) => `v1/games/${encodeURIComponent(id)}`;

/** @type {Api.Rules | undefined} */
let rules;

export async function getRules() {
  rules ??= /** @type {Api.Rules} */ (await request("GET", "v1/rules"));
  return rules;
}

/** @param {Api.Game["status"]} status @returns {Promise<{games: Api.Game[]}>} */
export const listGames = (status) => request("GET", `v1/games?status=${status}&limit=10`);

/** @param {Api.NewGame} body @returns {Promise<Api.Seated>} */
export const createGame = (body) => request("POST", "v1/games", { body });

/**
 * @param {string} id
 * @param {string} name
 * @param {string | null} invite
 * @returns {Promise<Api.Seated>}
 */
export const joinGame = (id, name, invite) =>
  request("POST", `${gamePath(id)}/join`, { body: { name, invite } });

/** @param {string} id @returns {Promise<Api.Game>} */
export const getGame = (id) => request("GET", gamePath(id));

/**
 * Asked once, and briefly: the feed asks again by itself.
 * @param {string} id
 * @param {number} after
 * @returns {Promise<{events: Api.GameEvent[]}>}
 */
export const getEvents = (id, after) =>
  request("GET", `${gamePath(id)}/events?after=${after}`, { attempts: 1, patience: 4 });

/** @param {string} id @returns {Promise<Api.Log>} */
export const getLog = (id) => request("GET", `${gamePath(id)}/log`);

/**
 * @param {string} id
 * @param {"roll" | "bank" | "resign"} action
 * @param {Api.Credential} credential
 * @param {Api.Move} body
 * @returns {Promise<{game: Api.Game, events: Api.GameEvent[]}>}
 */
export const move = (id, action, { token, seat }, body) =>
  request("POST", `${gamePath(id)}/${action}`, { body: { ...body, seat }, token });

/** @param {string} id @returns {Promise<Api.Hint>} */
export const getHint = (id) => request("GET", `${gamePath(id)}/hint`);

/** @param {string} id @param {AbortSignal} signal @param {() => void} onPending
 * @returns {Promise<Api.Review>} */
export const getReview = (id, signal, onPending) =>
  request("GET", `${gamePath(id)}/review`, { signal, onPending });

/**
 * Throws unless the log is a legal game.
 * @param {Blob} body
 * @returns {Promise<unknown>}
 */
export const checkLog = (body) => request("POST", "v1/replays", { body, patience: 120 });
