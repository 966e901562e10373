// Folds events into the state that the screens draw. Events include their outcomes, such as points,
// so this needs no game rules.

/** @import {Face, GameEvent, Kept, Seat} from "../api/types.js" */

/**
 * @typedef {object} Progress
 * @property {number} score
 * @property {number} scoredAt The version at which the score was reached.
 * @property {number} turns How many turns the player has started.
 * @property {number} timeouts How many turns in a row the player has just lost to the clock.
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
 * @typedef {object} GameState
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
 * Return the state after each event of a log.
 * @param {GameEvent[]} events
 */
export function statesOf([setup, ...events]) {
  if (setup?.type !== "game_created") throw new Error("A log starts with game_created.");
  /** @type {GameState[]} */
  const states = [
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
  for (const event of events) states.push(applyEvent(states[states.length - 1], event));
  return states;
}

/** @param {GameState} state @param {GameEvent} event @returns {GameState} */
export function applyEvent(state, event) {
  return { ...state, ...changes(state, event), last: event };
}

/**
 * Return the turn that is being played, or null.
 * @param {GameState} state
 */
export function liveTurn({ status, turn }) {
  return status === "playing" && turn && !turn.ended ? turn : null;
}

/**
 * Return the player in the lead. In a tie, that is the one who reached the score first.
 * @param {GameState} state
 */
export function leader(state) {
  const playing = state.players.filter((player) => !player.out);
  return playing.sort((a, b) => b.score - a.score || a.scoredAt - b.scoredAt)[0];
}

/** @param {GameState} state @param {GameEvent} event @returns {Partial<GameState>} */
function changes(state, event) {
  /** @param {Partial<ShownTurn>} change */
  const turn = (change) => ({ turn: state.turn && { ...state.turn, ...change } });
  /** @param {number} seat @param {Partial<Player>} change */
  const player = (seat, change) => ({
    players: state.players.map((other) => (other.seat === seat ? { ...other, ...change } : other)),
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
        ...player(seat, { turns: state.players[seat].turns + 1 }),
      };
    }
    case "turn_extended":
      return turn({ deadline: Date.parse(event.deadline) });
    case "dice_rolled":
      return turn({ roll: event.faces, rolledAt: event.version, taken: [], hot: event.hot });
    case "dice_set_aside": {
      const kept = [...(state.turn?.kept ?? []), { faces: event.faces, points: event.points }];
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
        ...player(event.seat, { timeouts: state.players[event.seat].timeouts + 1 }),
      };
    case "player_resigned":
      return {
        ...(liveTurn(state)?.seat === event.seat && turn({ ended: "resigned" })),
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
