// Folds events into the state that the screens draw. Events include their outcomes, such as points,
// so this needs no game rules.

/** @import {Face, GameEvent, Kept, Seat} from "../api/types.js" */

/**
 * @typedef {object} Line A finished turn.
 * @property {number} points What it added to the total. A penalty makes this negative.
 * @property {number} total
 *
 * @typedef {object} Progress
 * @property {number} score
 * @property {number} scoredAt The version at which the score was reached.
 * @property {number} turns How many turns the player has started.
 * @property {Line[]} lines The player's column of the score sheet.
 * @property {number} greedOuts How many greed outs in a row count toward a penalty.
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
 * @property {boolean} hot Whether it is a hot roll, and nothing has been set aside from it yet.
 * @property {number} offered The points that the player may carry over from the turn before.
 * @property {number} carried The points that were carried over from the turn before.
 * @property {boolean} recorded Whether the whole turn was entered as one number.
 * @property {"banked" | "greeded_out" | "timed_out" | "resigned" | null} ended
 *
 * @typedef {GameEvent & {type: "dice_rolled" | "dice_set_aside" | "turn_banked" | "turn_recorded",
 *   carriedOver?: boolean}} Step Something that a person did, and can undo.
 *
 * @typedef {object} GameState
 * @property {Extract<GameEvent, {type: "game_created"}>} setup
 * @property {GameEvent} last
 * @property {GameState | null} before The state that `last` changed. It skips undone moves.
 * @property {Step | null} step What an undo would take back.
 * @property {Step | null} undone What the latest undo took back.
 * @property {"waiting" | "playing" | "finished"} status
 * @property {Player[]} players
 * @property {ShownTurn | null} turn
 * @property {{seat: number} | null} finalRound The seat is the one that started it.
 * @property {Extract<GameEvent, {type: "game_finished"}> | null} result
 */

const NEWCOMER = { scoredAt: 0, turns: 0, lines: [], greedOuts: 0, timeouts: 0, out: null };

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
      before: null,
      step: null,
      undone: null,
      status: "waiting",
      players: setup.players.map((seat) => ({
        ...seat,
        ...NEWCOMER,
        score: setup.start?.scores[seat.seat] ?? 0,
      })),
      turn: null,
      finalRound: null,
      result: null,
    },
  ];
  for (const event of events) states.push(applyEvent(states[states.length - 1], event));
  return states;
}

/** @param {GameState} state @param {GameEvent} event @returns {GameState} */
export function applyEvent(state, event) {
  const step = stepAfter(state, event);
  return { ...state, before: state, step, ...changes(state, event), last: event };
}

/**
 * Return the states that led to this one, in order, without the moves that were undone.
 * @param {GameState} state
 */
export function standingStates(state) {
  const states = [];
  for (let it = /** @type {GameState | null} */ (state); it; it = it.before) {
    if (it.last.type !== "move_undone") states.push(it);
  }
  return states.reverse();
}

/**
 * Return the players who are still in the game, in the order that they play after this seat.
 * @param {GameState} state
 * @param {number} seat
 */
export function playersAfter({ players }, seat) {
  return [...players.slice(seat + 1), ...players.slice(0, seat)].filter((player) => !player.out);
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

/** @param {GameState} state @param {GameEvent} event @returns {Step | null} */
function stepAfter({ step, turn, players, last }, event) {
  switch (event.type) {
    case "dice_rolled":
    case "dice_set_aside":
    case "turn_banked":
    case "turn_recorded":
      if (players[event.seat].kind !== "human" || turn?.recorded) return step;
      return { ...event, carriedOver: last.type === "carried_over" };
    case "player_resigned":
    case "game_finished":
      return null;
    default:
      return step;
  }
}

/** @param {GameState} state @param {GameEvent} event @returns {Partial<GameState>} */
function changes(state, event) {
  /** @param {Partial<ShownTurn>} change */
  const turn = (change) => ({ turn: state.turn && { ...state.turn, ...change } });
  /** @param {number} seat @param {Partial<Player>} change */
  const player = (seat, change) => ({
    players: state.players.map((other) => (other.seat === seat ? { ...other, ...change } : other)),
  });
  /** @param {number} seat @param {number} points */
  const withLine = (seat, points) => {
    const { lines, score } = state.players[seat];
    return [...lines, { points, total: score + points }];
  };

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
      const banked = state.turn?.ended === "banked" && !state.turn.recorded ? state.turn.points : 0;
      const offered = state.setup.rules.carry_over ? banked : 0;
      const dice = { kept: [], roll: [], rolledAt: 0, taken: [], hot: false };
      return {
        turn: {
          seat,
          deadline,
          points: 0,
          offered,
          carried: 0,
          recorded: false,
          ended: null,
          ...dice,
        },
        ...player(seat, { turns: state.players[seat].turns + 1 }),
      };
    }
    case "turn_extended":
      return turn({ deadline: Date.parse(event.deadline) });
    case "carried_over":
      return turn({ points: event.points, carried: event.points });
    case "turn_recorded":
      return turn({ points: event.points, recorded: true });
    case "dice_rolled":
      return turn({ roll: event.faces, rolledAt: event.version, taken: [], hot: event.hot });
    case "dice_set_aside": {
      const kept = [...(state.turn?.kept ?? []), { faces: event.faces, points: event.points }];
      return turn({ kept, taken: event.positions, points: event.turn_points, hot: false });
    }
    case "turn_banked":
      return {
        ...turn({ ended: "banked" }),
        ...player(event.seat, {
          score: event.score,
          scoredAt: event.version,
          lines: withLine(event.seat, event.points),
          greedOuts: 0,
          timeouts: 0,
        }),
      };
    case "greeded_out":
      return {
        ...turn({ ended: "greeded_out" }),
        ...player(event.seat, {
          lines: withLine(event.seat, 0),
          greedOuts: state.setup.rules.greed_out_penalty
            ? state.players[event.seat].greedOuts + 1
            : 0,
          timeouts: 0,
        }),
      };
    case "penalty_paid": {
      const { seat, points, score, version } = event;
      const lines = state.players[seat].lines.with(-1, { points: -points, total: score });
      return player(seat, { score, scoredAt: version, lines, greedOuts: 0 });
    }
    case "turn_timed_out":
      return {
        ...turn({ ended: "timed_out" }),
        ...player(event.seat, {
          lines: withLine(event.seat, 0),
          timeouts: state.players[event.seat].timeouts + 1,
        }),
      };
    case "player_resigned":
      return {
        ...(liveTurn(state)?.seat === event.seat && turn({ ended: "resigned" })),
        ...player(event.seat, { out: event.reason }),
      };
    case "final_round_started":
      return { finalRound: { seat: event.seat } };
    case "move_undone": {
      let restored = state;
      while (restored.before && restored.last.version > event.back_to) restored = restored.before;
      return { ...restored, before: restored, undone: state.step };
    }
    case "game_finished":
      return { status: "finished", result: event };
    default:
      return {};
  }
}
