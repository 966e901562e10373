// The fields that take over a game begun on paper: each player's total, and who is next.

import type { FieldErrors, Messages } from "../ui/field-errors.js";
import { Menu, Setting } from "../ui/fields.js";
import { pointsIn } from "../ui/format.js";
import { Folded } from "../ui/parts.js";
import { type SeatRow, seatNames } from "./line-up.js";

interface Props {
  rows: SeatRow[];
  /** The seat that plays next. */
  next: number;
  errors: FieldErrors;
  onChange: (rows: SeatRow[]) => void;
  onNext: (row: SeatRow) => void;
}

export function PaperTotals({ rows, next, errors, onChange, onNext }: Props) {
  const names = seatNames(rows);
  const type = (row: SeatRow, total: string) =>
    onChange(rows.map((other) => (other === row ? { ...row, total } : other)));
  return (
    <Folded title="Take over a game from its totals">
      {rows.map((row, seat) => (
        <div key={row.key}>
          <Setting name={[<bdi>{names[seat]}</bdi>, "’s total"]}>
            <input
              inputMode="numeric"
              autocomplete="off"
              placeholder="0"
              value={row.total}
              onInput={({ currentTarget }) => type(row, currentTarget.value)}
              {...errors.field(`total.${row.key}`)}
            />
          </Setting>
          {errors.message(`total.${row.key}`)}
        </div>
      ))}
      <Setting name="Next to play">
        <Menu
          value={String(next)}
          options={names.map((name, seat) => [String(seat), name])}
          onChange={(seat) => onNext(rows[Number(seat)])}
        />
      </Setting>
    </Folded>
  );
}

const totalIn = ({ total }: SeatRow) => pointsIn(total.trim() || "0");

/** Return the request's `start`, or undefined for a game that starts afresh. */
export function startIn(rows: SeatRow[], seat: number) {
  const scores = rows.map(totalIn);
  return seat || scores.some(Boolean) ? { scores, seat } : undefined;
}

/** Return a message for every wrong total. The server would name only the first. */
export function totalErrors(rows: SeatRow[], target: number, step: number): Messages {
  const isWrong = (total: number) => total % step !== 0 || (total > 0 && total >= target);
  const message = `Type a total below the target, in steps of ${step}.`;
  return Object.fromEntries(
    rows.map((row) => [`total.${row.key}`, isWrong(totalIn(row)) && message]),
  );
}
