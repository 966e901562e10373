import type { ComponentChildren } from "preact";
import { type Moment, type ShownTurn, shownTurn } from "../game/moment.js";
import { Dice } from "../ui/dice.js";
import { formatPoints, Name } from "../ui/format.js";
import { bannerFor } from "./banner.js";
import { type Choosing, RolledDice, Tray } from "./tray.js";

interface Props {
  moment: Moment;
  /** The seats that are played on this device. */
  mySeats?: number[];
  choosing?: Choosing | null;
  /** The points of the selected dice. */
  worth?: number;
  /** The line under the dice. */
  prompt?: ComponentChildren;
  /** What stands beside the title, such as the clock. */
  corner?: ComponentChildren;
  /** What is laid over the felt, such as a hint. */
  children?: ComponentChildren;
}

/** The playing area: whose turn it is, the dice, and the points that are at risk. */
export function Felt({
  moment,
  mySeats = [],
  choosing,
  worth = 0,
  prompt,
  corner,
  children,
}: Props) {
  const { status, rules } = moment.game;
  const turn = shownTurn(moment);
  const banner = bannerFor(moment, mySeats);
  return (
    <section
      class="felt"
      aria-label="Table"
      data-status={status}
      data-seat={turn?.seat ?? 0}
      data-banner={banner?.kind ?? ""}
    >
      {banner?.kind === "won" && <Confetti />}
      <div class="felt-head">
        <h1>{title(moment, turn, mySeats)}</h1>
        <span class="corner">{corner}</span>
      </div>
      <p class="banner" style={{ "--letters": banner?.letters }}>
        {banner && [
          // A new key plays the headline's animation again.
          <strong key={`${banner.kind}:${banner.letters}:${turn?.startedAt}`}>
            {banner.headline}
          </strong>,
          " ",
          <span>{banner.detail}</span>,
        ]}
      </p>
      <Tray>
        <RolledDice
          turn={status === "finished" ? null : turn}
          pips={rules.pips}
          choosing={choosing}
        />
      </Tray>
      <p class="prompt">{prompt}</p>
      <div class="stake">
        <Kept turn={turn} pips={rules.pips} />
        <AtRisk points={(turn?.points ?? 0) + worth} ended={turn?.ended} />
      </div>
      {children}
    </section>
  );
}

export function title({ game }: Moment, turn: ShownTurn | null, mySeats: number[]) {
  if (game.status === "finished") return "Game over";
  if (!turn) {
    return game.players.some(({ kind }) => kind === "open")
      ? "Waiting for players"
      : "Ready to roll";
  }
  const name = <Name player={game.players[turn.seat]} />;
  return !turn.ended && mySeats.includes(turn.seat) ? ["Your turn, ", name] : [name, "’s turn"];
}

export function Kept({ turn, pips }: { turn: ShownTurn | null; pips?: boolean }) {
  const isEmpty = !turn?.carried && !turn?.kept.length && !turn?.recorded;
  return (
    <div class="kept">
      <span class="caption">Kept </span>
      <span class="sets">
        <span>
          {turn && turn.carried > 0 && (
            <span class="set">Carried {formatPoints(turn.carried)}</span>
          )}
          {turn?.kept.map(({ faces, points }) => (
            <span class="set">
              <Dice faces={faces} pips={pips} />
              {formatPoints(points)}
            </span>
          ))}
          {isEmpty && "Nothing yet"}
        </span>
      </span>
    </div>
  );
}

export function AtRisk({ points, ended }: { points: number; ended?: ShownTurn["ended"] }) {
  return (
    <p class="risk">
      <span class="caption">
        {ended === "turn_banked" ? "Banked " : ended ? "Lost " : "At risk "}
      </span>
      <strong>{formatPoints(points)}</strong>
    </p>
  );
}

const CONFETTI = Array.from({ length: 28 }, Math.random);

function Confetti() {
  return (
    <div class="confetti">
      {CONFETTI.map((lag, piece) => (
        <i data-seat={piece % 8} style={{ "--across": piece / CONFETTI.length, "--lag": lag }} />
      ))}
    </div>
  );
}
