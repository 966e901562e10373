// Every turn of the game, with a row for each round and a column for each player.

import type { Game } from "greed-client";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type PlayedTurn, turnAt, WhoseTurn } from "../game/turns.js";
import { formatPoints, label, Name } from "../ui/format.js";
import { type Mistake, markFor } from "./mistakes.js";

interface Props {
  game: Game;
  turns: PlayedTurn[];
  current?: PlayedTurn;
  mistakes: Mistake[];
  onChange: (version: number) => void;
}

function roundsOf(turns: PlayedTurn[]) {
  const rounds: PlayedTurn[][] = [];
  for (const [index, turn] of turns.entries()) {
    if (!index || turn.seat <= turns[index - 1].seat) rounds.push([]);
    rounds[rounds.length - 1][turn.seat] = turn;
  }
  return rounds;
}

export function TurnList({ game, turns, current, mistakes, onChange }: Props) {
  const rounds = useMemo(() => roundsOf(turns), [turns]);
  const worstIn = useMemo(() => {
    const own = [...mistakes]
      .sort((a, b) => a.cost - b.cost)
      .map((it) => [turnAt(turns, it.version), it] as const);
    return new Map(own.filter(([turn, { seat }]) => turn?.seat === seat));
  }, [turns, mistakes]);

  // scrollIntoView would also scroll the page.
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const cell = list.current?.querySelector<HTMLElement>("[aria-current]");
    if (!list.current || !cell) return;
    const [outer, inner] = [list.current, cell].map((it) => it.getBoundingClientRect());
    if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom) {
      list.current.scrollTop += inner.top - outer.top - outer.height / 2;
    }
    if (inner.left < outer.left || inner.right > outer.right) {
      list.current.scrollLeft += inner.left - outer.left - outer.width / 2;
    }
  }, [current]);

  function cell(turn: PlayedTurn) {
    const mistake = worstIn.get(turn);
    return (
      <button
        type="button"
        class={turn.points ? undefined : "scoreless"}
        aria-current={turn === current || undefined}
        onClick={() => onChange(mistake?.version ?? turn.rolledAt ?? turn.startedAt)}
      >
        <span class="unseen">
          <WhoseTurn game={game} turn={turn} />:{" "}
        </span>
        {turn.penalty
          ? `−${formatPoints(turn.penalty)} penalty`
          : turn.points === null
            ? "–"
            : formatPoints(turn.points)}
        {mistake && (
          <span
            class="mark"
            role="img"
            aria-label={label(mistake.grade)}
            data-grade={mistake.grade}
          >
            {markFor(mistake)}
          </span>
        )}
      </button>
    );
  }

  const rows = useMemo(
    () =>
      rounds.map((round, index) => (
        <tr>
          <th scope="row">{index + 1}</th>
          {game.players.map(({ seat }) => (
            <td>{round[seat] && cell(round[seat])}</td>
          ))}
        </tr>
      )),
    [rounds, worstIn, current, onChange],
  );
  if (!turns.length) return null;
  return (
    <section class="turns" aria-label="Turns" ref={list}>
      <table style={{ "--players": game.players.length }}>
        <thead>
          <tr>
            <th scope="col">Turn</th>
            {game.players.map((player) => (
              <th scope="col" data-seat={player.seat}>
                <Name player={player} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{rows}</tbody>
      </table>
    </section>
  );
}
