import type { Face } from "greed-client";

const LOOKS: Record<Face, [symbol: string, spoken: string, pips: string]> = {
  dollar: ["$", "dollar", "6"],
  g: ["G", "G", "5"],
  r: ["R", "R", "4"],
  e_green: ["E", "green E", "3"],
  e_blue: ["E", "blue E", "2"],
  d: ["D", "D", "1"],
};

/** The faces in the order that spells $GREED. */
export const FACES = Object.keys(LOOKS) as Face[];

/** Return what a face is called. With `pips`, the dice are ordinary ones. */
export function faceName(face: Face, pips?: boolean) {
  const [, spoken, number] = LOOKS[face];
  return pips ? number : spoken;
}

export function Die({ face, pips }: { face: Face; pips?: boolean }) {
  const [symbol, , number] = LOOKS[face];
  return (
    <span class="die" data-face={face} data-pips={pips ? number : undefined}>
      <span class="face" data-symbol={symbol} aria-hidden="true" />
      <span class="unseen">{`${faceName(face, pips)} `}</span>
    </span>
  );
}

export function Dice({ faces, pips }: { faces: Face[]; pips?: boolean }) {
  return (
    <span class="dice">
      {faces.map((face) => (
        <Die face={face} pips={pips} />
      ))}
    </span>
  );
}
