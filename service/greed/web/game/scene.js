// What is on the table after each event. Events carry their outcomes, so this needs no rules.

/** @import {Face, GameEvent, Kept, Seat} from "../api/types.js" */

/**
 * @typedef {object} Progress
 * @property {number} score
 * @property {number} scoredAt The version at which it was reached.
 * @property {number} turns How many they have begun.
 * @property {number} timeouts Their latest turns in a row that were lost to the clock.
 * @property {string | null} out Why they take no more turns: `resigned` or `timed_out`.
 *
 * @typedef {Seat & Progress} Player
 *
 * @typedef {object} ShownTurn Stays on the table after it ends, until the next one starts.
 * @property {number} seat
 * @property {number | null} deadline
 * @property {number} points
 * @property {Kept[]} kept
 * @property {Face[]} roll The latest roll.
 * @property {number} rolledAt Its version.
 * @property {number[]} taken The positions set aside from it.
 * @property {boolean} hot
 * @property {"banked" | "greeded_out" | "timed_out" | "resigned" | null} ended
 *
 * @typedef {object} Scene
 * @property {Extract<GameEvent, {type: "game_created"}>} setup
 * @property {GameEvent} last
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Player[]} players
 * @property {ShownTurn | null} turn
 * @property {boolean} finalRound
 * @property {Extract<GameEvent, {type: "game_finished"}> | null} result
 */

const NEWCOMER = { score: 0, scoredAt: 0, turns: 0, timeouts: 0, out: null };

/**
 * The scene after each event of a log.
 * @param {GameEvent[]} events
 */
export function scenesOf([setup, ...events]) {
  if (setup?.type !== "game_created") throw new Error("A log starts with game_created.");
  /** @type {Scene[]} */
  const scenes = [
    {
      setup,
      last: setup,
      status: "waiting",
      players: setup.players.map((seat) => ({ ...seat, ...NEWCOMER })),
      turn: null,
      finalRound: false,
      result: null,
    },
  ];
  for (const event of events) scenes.push(advance(scenes[scenes.length - 1], event));
  return scenes;
}

/** @param {Scene} scene @param {GameEvent} event @returns {Scene} */
export function advance(scene, event) {
  return { ...scene, ...changes(scene, event), last: event };
}

/**
 * The turn being played, if there is one.
 * @param {Scene} scene
 */
export function liveTurn({ status, turn }) {
  return status === "playing" && turn && !turn.ended ? turn : null;
}

/**
 * Of equal totals, the one reached first leads.
 * @param {Scene} scene
 */
export function leader(scene) {
  const playing = scene.players.filter((player) => !player.out);
  return playing.sort((a, b) => b.score - a.score || a.scoredAt - b.scoredAt)[0];
}

/** @param {Scene} scene @param {GameEvent} event @returns {Partial<Scene>} */
function changes(scene, event) {
  /** @param {Partial<ShownTurn>} change */
  const turn = (change) => ({ turn: scene.turn && { ...scene.turn, ...change } });
  /** @param {number} seat @param {Partial<Player>} change */
  const player = (seat, change) => ({
    players: scene.players.map((other) => (other.seat === seat ? { ...other, ...change } : other)),
  });

  switch (event.type) {
    case "player_joined":
      return player(event.seat, {
        kind: "human",
        name: event.name,
        ref: event.ref,
        account: event.account,
      });
    case "player_left":
      return player(event.seat, { kind: "open", name: null, ref: null, account: undefined });
    case "game_started":
      return { status: "playing" };
    case "turn_started": {
      const { seat } = event;
      const deadline = event.deadline ? Date.parse(event.deadline) : null;
      const dice = { kept: [], roll: [], rolledAt: 0, taken: [], hot: false };
      return {
        turn: { seat, deadline, points: 0, ended: null, ...dice },
        ...player(seat, { turns: scene.players[seat].turns + 1 }),
      };
    }
    case "turn_extended":
      return turn({ deadline: Date.parse(event.deadline) });
    case "dice_rolled":
      return turn({ roll: event.faces, rolledAt: event.version, taken: [], hot: event.hot });
    case "dice_set_aside": {
      const kept = [...(scene.turn?.kept ?? []), { faces: event.faces, points: event.points }];
      return turn({ kept, taken: event.positions, points: event.turn_points });
    }
    case "turn_banked":
      return {
        ...turn({ ended: "banked" }),
        ...player(event.seat, { score: event.score, scoredAt: event.version, timeouts: 0 }),
      };
    case "greeded_out":
      return { ...turn({ ended: "greeded_out" }), ...player(event.seat, { timeouts: 0 }) };
    case "turn_timed_out":
      return {
        ...turn({ ended: "timed_out" }),
        ...player(event.seat, { timeouts: scene.players[event.seat].timeouts + 1 }),
      };
    case "player_resigned":
      return {
        ...(liveTurn(scene)?.seat === event.seat && turn({ ended: "resigned" })),
        ...player(event.seat, { out: event.reason }),
      };
    case "final_round_started":
      return { finalRound: true };
    case "game_finished":
      return { status: "finished", result: event };
    default:
      return {};
  }
}
