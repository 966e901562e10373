// The review of the whole game: the biggest mistakes, and how much of the result was luck.

import type { Game, Review } from "greed-client";
import { fragment } from "../game/links.js";
import type { Moment } from "../game/moment.js";
import { type PlayedTurn, turnAt, WhoseTurn } from "../game/turns.js";
import { CommonestMistake, formatCost, mistakeName } from "../ui/advice.js";
import { formatPercent, label, Name } from "../ui/format.js";
import { Card } from "../ui/parts.js";
import { type Mistake, markFor } from "./mistakes.js";

const MISTAKES_LISTED = 5;

interface Props {
  end: Moment;
  review: Review;
  turns: PlayedTurn[];
  mySeats: number[];
  /** The seat whose `mistakes` these are, or null for everyone. */
  focus: number | null;
  mistakes: Mistake[];
  onChange: (version: number) => void;
}

export function Summary({ end, review, turns, mySeats, focus, mistakes, onChange }: Props) {
  const { game } = end;
  const shown = review.players.filter(({ seat }) => focus === null || seat === focus);
  const seats = focus === null && mySeats.length ? mySeats : shown.map(({ seat }) => seat);
  const biggest = [...mistakes].sort((a, b) => b.cost - a.cost).slice(0, MISTAKES_LISTED);

  function row(mistake: Mistake) {
    const { version, seat, grade, cost, decision } = mistake;
    const turn = turnAt(turns, version);
    const kind = decision?.played.mistake;
    return (
      <li data-seat={seat}>
        <button type="button" onClick={() => onChange(version)}>
          <span class="mark" aria-hidden="true" data-grade={grade}>
            {markFor(mistake)}
          </span>
          <span>
            <strong>
              {turn?.seat === seat ? (
                <WhoseTurn game={game} turn={turn} />
              ) : (
                <Name player={game.players[seat]} />
              )}
            </strong>{" "}
            {label(grade)}
            {kind && `: ${mistakeName(kind)}`}. Cost {formatCost(cost)}.
          </span>
        </button>
      </li>
    );
  }

  return (
    <>
      <Card title="Biggest mistakes">
        {shown.map(({ seat, mistake_kinds }) => (
          <CommonestMistake kinds={mistake_kinds} player={game.players[seat]} />
        ))}
        <ol class="decisions">{biggest.map(row)}</ol>
        {!biggest.length && <p class="small">No costly mistakes were made.</p>}
        {mistakes.some(({ seat, decision }) => decision && seats.includes(seat)) && (
          <a class="button gold" href={fragment({ practice: game.id, seats: seats.join("-") })}>
            Retry {seats.every((seat) => mySeats.includes(seat)) ? "your" : "these"} mistakes
          </a>
        )}
      </Card>
      <Card title="Luck or skill?">
        <Ledger game={game} review={review} />
        <p class="small">
          Each player’s win chance at the start, and what the dice and the mistakes did to it.
          {end.log.some(({ type }) => type === "turn_recorded") &&
            " A turn that was entered without its dice counts as luck."}
        </p>
      </Card>
    </>
  );
}

function formatChange(change: number) {
  const size = formatPercent(Math.abs(change));
  return Number.parseFloat(size) ? `${change < 0 ? "−" : "+"}${size}` : size;
}

function Ledger({ game, review }: { game: Game; review: Review }) {
  return (
    <table class="ledger">
      <thead>
        <tr>
          {["Win chance", "Start", "Luck", "Mistakes cost", "Others’ mistakes"].map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {review.players.map(({ seat, start, luck, mistakes, gifts }) => (
          <tr>
            <th scope="row">
              <Name player={game.players[seat]} />
            </th>
            <td>{formatPercent(start)}</td>
            <td>{formatChange(luck)}</td>
            <td>{formatPercent(mistakes)}</td>
            <td>{formatChange(gifts)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
