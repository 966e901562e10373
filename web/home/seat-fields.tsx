// The rows of the new game form that say who plays.

import type { RuleBook } from "greed-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FieldErrors } from "../ui/field-errors.js";
import { Menu, Switch } from "../ui/fields.js";
import { label } from "../ui/format.js";
import { rowFor, type SeatRow, seatNames, type Way } from "./line-up.js";

interface Props {
  book: RuleBook;
  way: Way;
  rows: SeatRow[];
  errors: FieldErrors;
  onChange: (rows: SeatRow[]) => void;
}

const NEW_SEAT = { ais: "ai", friend: "open", realDice: "human" } as const;

export function SeatFields({ book, way, rows, errors, onChange }: Props) {
  const { min_seats, max_seats } = book.limits;
  const names = seatNames(rows);
  const holder = useRef<HTMLDivElement>(null);
  /** A selector for what should have the focus after a row is added or removed. */
  const toFocus = useRef("");
  useLayoutEffect(() => {
    if (toFocus.current) holder.current?.querySelector<HTMLElement>(toFocus.current)?.focus();
    toFocus.current = "";
  });

  function add() {
    toFocus.current = `[data-seat="${rows.length}"] input:not([readonly])`;
    onChange([...rows, rowFor({ kind: NEW_SEAT[way] })]);
  }

  function seat(row: SeatRow, number: number) {
    const title = `Player ${number + 1}`;
    const path = `players.${number}.name`;
    const isHere = !row.isAi && row.where === "human";
    const change = (changed: Partial<SeatRow>) =>
      onChange(rows.map((other) => (other === row ? { ...row, ...changed } : other)));

    function remove() {
      toFocus.current = ".add-seat";
      onChange(rows.filter((other) => other !== row));
    }

    const choices = (
      <div class="seat-choices">
        {/* biome-ignore lint/a11y/noLabelWithoutControl: A Switch is an input. */}
        <label class="toggle">
          <Switch on={row.isAi} onChange={(isAi) => change({ isAi })} />
          AI opponent
        </label>
        {row.isAi ? (
          <Menu
            aria-label={`${title} level`}
            value={row.level ?? book.default_level}
            options={book.levels.map((level) => [level, label(level)])}
            onChange={(level) => change({ level })}
          />
        ) : (
          <Menu
            aria-label={`Where ${title} plays`}
            value={row.where}
            options={[
              ["human", "On this device"],
              ["open", row.account ? "Challenged" : "Invite by link"],
            ]}
            onChange={(where) => change({ where: where as SeatRow["where"] })}
          />
        )}
      </div>
    );

    return (
      <div key={number ? row.key : "own"}>
        {/* biome-ignore lint/a11y/useSemanticElements: A fieldset cannot be a grid everywhere. */}
        <div class="seat" role="group" aria-label={title} data-seat={number}>
          <span class="seat-number" aria-hidden="true">
            {number + 1}
          </span>
          <input
            autocomplete="off"
            dir="auto"
            aria-label={number ? `${title} name` : "Your name"}
            placeholder={number ? title : "Your name (Player 1)"}
            readOnly={!isHere}
            value={isHere ? row.name : names[number]}
            onInput={({ currentTarget }) => change({ name: currentTarget.value })}
            {...errors.field(path)}
          />
          {number > 0 && choices}
          {number > 0 && (
            <button
              type="button"
              class="quiet remove"
              aria-label={`Remove ${title}`}
              disabled={rows.length <= min_seats}
              onClick={remove}
            >
              ×
            </button>
          )}
        </div>
        {errors.message(path)}
      </div>
    );
  }

  return (
    <div ref={holder}>
      {rows.map(seat)}
      {rows.length < max_seats && (
        <button type="button" class="quiet add-seat" onClick={add}>
          + Add a seat
        </button>
      )}
    </div>
  );
}
