// Describes events, for the list of moves, the replay and screen readers.

/** @import {GameEvent, ScoreSheet} from "../api/types.js" */
/** @import {GameState, Step} from "../game/state.js" */
/** @import {Child} from "./dom.js" */
import { combinationName } from "../game/score-sheet.js";
import { dice } from "./dice.js";
import { count, formatPoints, nameOf, whyNobodyWon } from "./format.js";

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
  game_created: ({ rules, real_dice, start }) => [
    `A new game${real_dice ? " with real dice" : ""}, to ${formatPoints(rules.target)}.`,
    start && ` The totals start at ${start.scores.map(formatPoints).join(" · ")}.`,
  ],
  player_joined: (_, { name }) => [name, " takes a seat."],
  player_left: ({ seat }) => [`Seat ${seat + 1} is open again.`],
  game_started: () => ["The game begins."],
  turn_started: ({ seat }, { name, state }) => {
    const offered = state.turn?.offered;
    const offer = offered && `They may carry over ${formatPoints(offered)}.`;
    return [name, ["’s turn.", offer, penaltyWarning(state, seat)].filter(Boolean).join(" ")];
  },
  turn_extended: (_, { name }) => [name, " gets extra time, because the server was down."],
  carried_over: ({ points, dice_left }, { name }) => [
    name,
    ` carries over ${formatPoints(points)} and ${count(dice_left, "die", "dice")}.`,
  ],
  turn_recorded: (_, { name }) => [name, "’s turn is entered without its dice."],
  move_undone: (_, { state }) => ["Undone: ", ...describeStep(state.undone, state), "."],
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
  penalty_paid: ({ points, score }, { name }) => [
    name,
    points
      ? ` pays ${formatPoints(points)} for three greed outs in a row, and has ${formatPoints(score)} left.`
      : " has greeded out three times in a row, but has no points to pay with.",
  ],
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
    const [headline, ...detail] = outcome(state);
    return [...headline, " ", ...detail];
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

/**
 * Name a step that can be undone, such as "Ada’s bank of 350".
 * @param {Step | null} step
 * @param {GameState} state
 * @returns {Child[]}
 */
export function describeStep(step, { players, setup }) {
  if (!step) return [];
  const name = nameOf(players[step.seat]);
  switch (step.type) {
    case "dice_rolled":
      return [name, "’s roll of ", dice(step.faces, setup.rules.pips)];
    case "dice_set_aside":
      return [name, " keeping ", dice(step.faces, setup.rules.pips)];
    default:
      return [name, step.points ? `’s bank of ${formatPoints(step.points)}` : "’s greed out"];
  }
}

/**
 * Warn a player whose next greed out would cost a penalty. Return "" if it would not.
 * @param {GameState} state
 * @param {number} seat
 */
export function penaltyWarning({ players, setup }, seat) {
  const { greedOuts, score } = players[seat];
  const cost = Math.min(setup.rules.greed_out_penalty ?? 0, score);
  return greedOuts === 2 && cost
    ? `Two greed outs in a row. A third costs ${formatPoints(cost)}.`
    : "";
}

/** @param {GameState} state @returns {[headline: Child[], ...detail: Child[]]} */
export function outcome({ result, players }) {
  const winner = players.find((player) => player.seat === result?.winner);
  if (!winner) return [["Nobody wins"], ...[whyNobodyWon({ reason: null, ...result, players })]];
  const headline = [nameOf(winner), " wins!"];
  if (result?.reason === "last_player") return [headline, "Everyone else has left the game."];
  const points = `${formatPoints(winner.score)} points`;
  if (result?.reason === "reached_target")
    return [headline, `First to the target, with ${points}.`];
  const tied = players.some(
    (other) => other !== winner && !other.out && other.score === winner.score,
  );
  return [
    headline,
    tied ? `A tie on ${points} goes to whoever got there first.` : `With ${points}.`,
  ];
}
