// Tracks the dice that a player has selected, and matches them to the options that the service
// lists. Nothing here scores dice.

import type { Turn } from "greed-client";
import { useState } from "preact/hooks";
import type { Moment } from "../game/moment.js";
import { announce } from "../ui/messages.js";
import type { Combinations } from "./narration.js";
import { promptFor } from "./prompt.js";
import type { Choosing } from "./tray.js";

/** What Roll and Bank would do with the selected dice. */
export interface Preview {
  /** The positions to set aside, if there is a roll to choose from. */
  setAside?: number[];
  /** The points of the selected dice, and of the turn with them. */
  worth: number;
  total: number;
  diceLeft: number;
  canBank: boolean;
  hot: boolean;
}

export const facesAt = ({ roll }: Turn, positions: number[]) =>
  positions.flatMap((position) => roll?.[position] ?? []).sort();

/** Return null if the dice are no legal set. Dice with the same faces are the same option. */
function preview(turn: Turn, chosen: number[]): Preview | null {
  const wanted = facesAt(turn, chosen).join();
  const option = turn.roll
    ? turn.options.find(({ positions }) => facesAt(turn, positions).join() === wanted)
    : { ...turn, points: 0 };
  if (!option) return null;
  const total = turn.points + option.points;
  return {
    setAside: turn.roll ? chosen : undefined,
    worth: option.points,
    total,
    diceLeft: option.dice_left,
    canBank: option.can_bank,
    hot: option.dice_left === 6 && total > 0,
  };
}

function scoringPositions(turn: Turn) {
  const faces = turn.options.flatMap(({ positions }) => facesAt(turn, positions));
  return (turn.roll ?? []).flatMap((face, position) => (faces.includes(face) ? position : []));
}

interface Options {
  sheet?: Combinations;
  /** Whether taps are ignored for now, as they are while a move is being sent. */
  locked?: boolean;
  /** Whether each roll starts with its best-scoring dice selected. */
  preselect?: boolean;
}

export type Selection = ReturnType<typeof useSelection>;

/** Keep the selection for the roll of `turn`, which is null if the player has nothing to play. */
export function useSelection(moment: Moment, turn: Turn | null, options: Options = {}) {
  const roll = `${moment.game.id}:${turn?.number}:${turn?.kept.length}:${turn?.roll}`;
  const [picked, setPicked] = useState({ roll: "", positions: [] as number[] });
  const best = turn?.options[0]?.positions ?? [];
  const chosen = picked.roll === roll ? picked.positions : options.preselect ? best : [];

  function describe(turn: Turn, positions: number[]) {
    const faces = facesAt(turn, positions);
    return promptFor(moment, turn, faces, preview(turn, positions), options.sheet);
  }

  function choose(positions: number[]) {
    if (!turn || options.locked) return;
    setPicked({ roll, positions });
    announce(describe(turn, positions));
  }

  const tap = (position: number) =>
    choose(
      chosen.includes(position) ? chosen.filter((it) => it !== position) : [...chosen, position],
    );
  const choosing: Choosing | null = turn?.roll
    ? { chosen, scoring: scoringPositions(turn), locked: options.locked, tap }
    : null;
  return {
    turn,
    locked: options.locked ?? false,
    choosing,
    next: turn && preview(turn, chosen),
    prompt: turn && describe(turn, chosen),
    choose,
    chooseBest: () => choose(best),
  };
}
