// The entry pad's keys, and the dice that have been entered with them.

import type { Face } from "greed-client";
import { Die, FACES, faceName } from "../ui/dice.js";
import { Button } from "../ui/parts.js";

interface DieKeysProps {
  pips?: boolean;
  /** Whether the keys 1 to 6 of a keyboard enter dice, and do not select them. */
  hasShortcuts: boolean;
  isDisabled: (face: Face) => boolean;
  onTap: (face: Face) => void;
}

export function DieKeys({ pips, hasShortcuts, isDisabled, onTap }: DieKeysProps) {
  return (
    <fieldset class="faces" aria-label="Enter a die">
      {(pips ? [...FACES].reverse() : FACES).map((face, place) => (
        <Button
          class="key"
          shortcut={hasShortcuts ? String(place + 1) : undefined}
          disabled={isDisabled(face)}
          onClick={() => onTap(face)}
        >
          <Die face={face} pips={pips} />
        </Button>
      ))}
    </fieldset>
  );
}

// Every total ends in 50 or 00, so those have keys of their own.
const DIGITS = ["1", "2", "3", "4", "5", "50", "6", "7", "8", "9", "0", "00"];

/** Keys for a total. The device's own keyboard would cover the sheet. */
export function NumberKeys({ text, onChange }: { text: string; onChange: (text: string) => void }) {
  return (
    <fieldset class="numbers" aria-label="Type a total">
      {DIGITS.map((digits) => (
        <Button
          shortcut={digits.length === 1 ? digits : undefined}
          onClick={() => onChange(text + digits)}
        >
          {digits}
        </Button>
      ))}
      <Button
        class="erase"
        aria-label="Delete a digit"
        shortcut="Backspace"
        onClick={() => onChange(text.slice(0, -1))}
      >
        ⌫
      </Button>
    </fieldset>
  );
}

interface EnteredProps {
  faces: Face[];
  /** How many dice the roll has. */
  needed: number;
  pips?: boolean;
  onRemove: (position: number) => void;
}

/** The dice of a roll that have been entered so far, and a gap for each that has not. */
export function EnteredDice({ faces, needed, pips, onRemove }: EnteredProps) {
  return Array.from({ length: needed }, (_, position) =>
    position < faces.length ? (
      <Button
        key={position}
        class="entered"
        aria-label={`Remove ${faceName(faces[position], pips)}`}
        shortcut={position === faces.length - 1 ? "Backspace" : undefined}
        onClick={() => onRemove(position)}
      >
        <Die face={faces[position]} pips={pips} />
      </Button>
    ) : (
      <span key={position} class={position === faces.length ? "gap next" : "gap"} />
    ),
  );
}
