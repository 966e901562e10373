// Describes events, for the list of moves, the study screen and screen readers.

import type { Face, Game, GameEvent, Step } from "greed-client";
import type { ComponentChildren } from "preact";
import { latest, type Moment } from "../game/moment.js";
import { Dice } from "../ui/dice.js";
import { countDice, formatPoints, Name } from "../ui/format.js";
import { outcome, penaltyWarning, wordsFor } from "./words.js";

/** The combinations that a game's scoring has names for, as `/rules/explain` lists them. */
export type Combinations = Record<
  "combinations" | "straights",
  { name: string; matches: Face[][] }[]
>;

/** Return the name of the combination that these dice form, if any. */
export function combinationName(sheet: Combinations | undefined, faces: Face[]) {
  const wanted = [...faces].sort().join();
  return [...(sheet?.combinations ?? []), ...(sheet?.straights ?? [])].find(({ matches }) =>
    matches.some((match) => [...match].sort().join() === wanted),
  )?.name;
}

const andLoses = (points: number) => (points ? ` and loses ${formatPoints(points)}.` : ".");

/**
 * Describe an event, or return null if its type is unknown. `moment` may be later than the event.
 * The start of a turn then leaves out what was on offer.
 */
export function describeEvent(
  event: GameEvent,
  moment: Moment,
  sheet?: Combinations,
): ComponentChildren {
  const { game, log } = moment;
  const { pips } = game.rules;
  const { bust, busts, busted } = wordsFor(game.rules);
  const player = "seat" in event && game.players[event.seat];
  const name = player && <Name player={player} />;
  switch (event.type) {
    case "game_created": {
      const { rules, real_dice, start } = event;
      return [
        `A new game${real_dice ? " with real dice" : ""}, to ${formatPoints(rules.target)}.`,
        start && ` The totals start at ${start.scores.map(formatPoints).join(" · ")}.`,
      ];
    }
    case "player_joined":
      return [<bdi>{event.name}</bdi>, " takes a seat."];
    case "player_left":
      return `Seat ${event.seat + 1} is open again.`;
    case "game_started":
      return "The game begins.";
    case "turn_started": {
      if (game.version !== event.version) return [name, "’s turn."];
      const carry = game.turn?.carry;
      const offer = carry && `They may carry over ${formatPoints(carry.points)}.`;
      return [
        name,
        ["’s turn.", offer, penaltyWarning(game, event.seat)].filter(Boolean).join(" "),
      ];
    }
    case "turn_extended":
      return [name, " gets extra time, because the server was down."];
    case "carried_over": {
      const dice = countDice(event.dice_left);
      return [name, ` carries over ${formatPoints(event.points)} and ${dice}.`];
    }
    case "turn_recorded":
      return [name, "’s turn is entered without its dice."];
    case "turn_corrected": {
      const [points, total] = [event.points, event.score].map(formatPoints);
      return [name, `’s earlier turn is corrected to ${points}, for a total of ${total}.`];
    }
    case "move_undone":
      return ["Undone: ", describeStep(event.step, game), "."];
    case "dice_rolled":
      return [
        name,
        event.hot ? " takes a hot roll: " : " rolls ",
        <Dice faces={event.faces} pips={pips} />,
      ];
    case "dice_set_aside": {
      const combination = combinationName(sheet, event.faces);
      const worth = ` for ${formatPoints(event.points)}${combination ? `: ${combination}` : ""}.`;
      return [name, " keeps ", <Dice faces={event.faces} pips={pips} />, worth];
    }
    case "turn_banked": {
      const [points, total] = [event.points, event.score].map(formatPoints);
      return [name, ` banks ${points}, for a total of ${total}.`];
    }
    case "greeded_out":
      return [name, ` ${busts}${andLoses(event.points_lost)}`];
    case "penalty_paid": {
      const [points, total] = [event.points, event.score].map(formatPoints);
      return event.points
        ? [name, ` pays ${points} for three ${bust}s in a row, and has ${total} left.`]
        : [name, ` has ${busted} three times in a row, but has no points to pay with.`];
    }
    case "turn_timed_out":
      return [name, ` runs out of time${andLoses(event.points_lost)}`];
    case "final_round_started": {
      const score = formatPoints(latest(log, event.version, "turn_banked")?.score ?? 0);
      return [name, ` starts the final round. The score to beat is ${score}.`];
    }
    case "player_resigned":
      return [
        name,
        event.reason === "timed_out" ? " is out after three timeouts in a row." : " resigns.",
      ];
    case "game_finished": {
      const { headline, detail } = outcome(game);
      return [headline, " ", detail];
    }
    default:
      // A new type of event fails to compile here. One from a newer service is left out.
      event satisfies never;
      return null;
  }
}

/** Name a step that can be undone, such as "Ada’s bank of 350". */
export function describeStep({ kind, seat, points, faces }: Step, game: Game): ComponentChildren {
  const name = <Name player={game.players[seat]} />;
  const dice = <Dice faces={faces} pips={game.rules.pips} />;
  switch (kind) {
    case "roll":
      return [name, "’s roll of ", dice];
    case "set_aside":
      return [name, " keeping ", dice];
    case "correct":
      return ["the correction of ", name, `’s turn to ${formatPoints(points)}`];
    case "bank":
    case "record":
      return [name, `’s ${points ? `bank of ${formatPoints(points)}` : wordsFor(game.rules).bust}`];
    default:
      return "the last step";
  }
}
