import { countDice, formatPoints } from "../ui/format.js";
import { Button } from "../ui/parts.js";
import type { Preview, Selection } from "./selection.js";

/** The move that a player has chosen. */
export interface Choice {
  action: "roll" | "bank";
  set_aside?: number[];
  carry_over?: boolean;
}

interface Props {
  selection: Selection;
  onMove: (choice: Choice) => void;
  /** The move that is being sent, if any. */
  pending?: string | null;
}

export const rollLabel = (next: Preview | null) =>
  !next ? "Roll" : next.hot ? "Hot roll!" : `Roll ${countDice(next.diceLeft)}`;

export const bankLabel = (points?: number) => (points ? `Bank ${formatPoints(points)}` : "Bank");

/** Roll and Bank. While a carry-over is on offer, it takes the place of Bank. */
export function MoveButtons({ selection: { turn, next, locked }, onMove, pending }: Props) {
  const carry = turn?.carry;
  return (
    <div class="main-moves">
      <Button
        class={next?.hot ? "gold big hot" : "gold big"}
        shortcut="R"
        aria-busy={pending === "roll"}
        disabled={locked || !next}
        onClick={() => onMove({ action: "roll", set_aside: next?.setAside })}
      >
        {rollLabel(next)}
      </Button>
      {carry ? (
        <Button
          class="mint big carry"
          shortcut="C"
          disabled={locked}
          onClick={() => onMove({ action: "roll", carry_over: true })}
        >
          Carry over {formatPoints(carry.points)}
        </Button>
      ) : (
        <Button
          class="mint big"
          shortcut="B"
          aria-busy={pending === "bank"}
          disabled={locked || !next?.canBank}
          onClick={() => onMove({ action: "bank", set_aside: next?.setAside })}
        >
          {bankLabel(next?.total)}
        </Button>
      )}
    </div>
  );
}

export function KeepAllButton({
  selection: { choosing, locked, chooseBest },
}: Pick<Props, "selection">) {
  return (
    <Button class="quiet" shortcut="A" disabled={locked || !choosing} onClick={chooseBest}>
      Keep all
    </Button>
  );
}
