import type { ComponentChildren } from "preact";
import type { ShownTurn } from "../game/moment.js";
import { Die, FACES } from "../ui/dice.js";
import { Button } from "../ui/parts.js";

/** Lets a player select dice. The numbers are positions in the roll. */
export interface Choosing {
  chosen: number[];
  /** The dice that are part of some legal set. */
  scoring: number[];
  /** Whether taps are ignored for now. The keys 1 to 6 are then free for other buttons. */
  locked?: boolean;
  tap: (position: number) => void;
}

export function Tray({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: A fieldset is for the fields of a form.
    <div class="tray" role="group" aria-label="Dice" tabIndex={-1}>
      {children}
    </div>
  );
}

interface Props {
  turn: ShownTurn | null;
  pips?: boolean;
  choosing?: Choosing | null;
}

/** The latest roll, for a `Tray`. A new roll has new keys, which plays the rolling animation. */
export function RolledDice({ turn, pips, choosing }: Props) {
  if (!turn?.roll.length) {
    return FACES.map((face) => (
      <span class="resting" aria-hidden="true">
        <Die face={face} pips={pips} />
      </span>
    ));
  }
  return turn.roll.map((face, position) => {
    const scoring = choosing?.scoring.includes(position);
    return (
      <Button
        key={`${turn.rolledAt}:${position}`}
        class={choosing && !scoring ? "idle" : undefined}
        shortcut={choosing && !choosing.locked ? String(position + 1) : undefined}
        aria-pressed={(choosing?.chosen ?? turn.taken).includes(position)}
        tabIndex={choosing ? 0 : -1}
        disabled={!scoring}
        onClick={() => choosing?.tap(position)}
      >
        <Die face={face} pips={pips} />
        <span class="digit" aria-hidden="true">
          {position + 1}
        </span>
      </Button>
    );
  });
}
