// Describes events, for the list of moves, the replay and screen readers.

/** @import {GameEvent, ScoreSheet} from "../api/types.js" */
/** @import {GameState} from "../game/state.js" */
/** @import {Child} from "./dom.js" */
import { combinationName } from "../game/score-sheet.js";
import { dice } from "./dice.js";
import { formatPoints, nameOf, outcome } from "./format.js";

/**
 * @typedef {object} Context
 * @property {Child} name The player in the event's seat, if it has one.
 * @property {GameState} state The state after the event.
 * @property {ScoreSheet} sheet
 */

/**
 * @template Event
 * @typedef {(event: Event, context: Context) => Child[]} Describe
 */

/** @param {number} points */
const andLoses = (points) => (points ? ` and loses ${formatPoints(points)}.` : ".");

/**
 * The text for each type of event. A new type needs an entry here. If it changes what is drawn,
 * such as a score, also declare it in api/types.d.ts and handle it in game/state.js.
 * @type {{[Type in GameEvent["type"]]: Describe<GameEvent & {type: Type}>}
 *   & Record<string, Describe<any>>}
 */
const EVENT_TEXT = {
  game_created: ({ rules }) => [`A new game, to ${formatPoints(rules.target)}.`],
  player_joined: (_, { name }) => [name, " takes a seat."],
  player_left: ({ seat }) => [`Seat ${seat + 1} is open again.`],
  game_started: () => ["The game begins."],
  turn_started: (_, { name }) => [name, "’s turn."],
  turn_extended: (_, { name }) => [name, " gets extra time, because the server was down."],
  dice_rolled: ({ hot, faces }, { name, state }) => [
    name,
    hot ? " takes a hot roll: " : " rolls ",
    dice(faces, state.setup.rules.pips),
  ],
  dice_set_aside: ({ faces, points }, { name, state, sheet }) => {
    const combination = combinationName(sheet, faces);
    const worth = ` for ${formatPoints(points)}${combination ? `: ${combination}` : ""}.`;
    return [name, " keeps ", dice(faces, state.setup.rules.pips), worth];
  },
  turn_banked: ({ points, score }, { name }) => [
    name,
    ` banks ${formatPoints(points)}, for a total of ${formatPoints(score)}.`,
  ],
  greeded_out: ({ points_lost }, { name }) => [name, ` greeds out${andLoses(points_lost)}`],
  turn_timed_out: ({ points_lost }, { name }) => [
    name,
    ` runs out of time${andLoses(points_lost)}`,
  ],
  final_round_started: ({ seat }, { name, state }) => [
    name,
    ` starts the final round. The score to beat is ${formatPoints(state.players[seat].score)}.`,
  ],
  player_resigned: ({ reason }, { name }) => [
    name,
    reason === "timed_out" ? " is out after three timeouts in a row." : " resigns.",
  ],
  game_finished: (_, { state }) => {
    const [headline, detail] = outcome(state);
    return [...headline, " ", detail];
  },
};

/**
 * Describe the state's last event, or return null if its type is unknown.
 * @param {GameState} state
 * @param {ScoreSheet} sheet
 */
export function describeEvent(state, sheet) {
  const event = state.last;
  if (!Object.hasOwn(EVENT_TEXT, event.type)) return null;
  const player = "seat" in event ? state.players[event.seat] : undefined;
  /** @type {Describe<any>} */
  const describe = EVENT_TEXT[event.type];
  return describe(event, { name: player && nameOf(player), state, sheet });
}
