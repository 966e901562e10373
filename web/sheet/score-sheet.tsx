import type { Game, Player } from "greed-client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Goal, standing } from "../board/scoreboard.js";
import { wordsFor } from "../board/words.js";
import type { Moment } from "../game/moment.js";
import { formatPoints, Name, playerName } from "../ui/format.js";
import { columnsOf, type Line } from "./columns.js";

const ORDINARY_LETTERS = 12;

/** One turn on the sheet. */
export interface Cell {
  player: Player;
  line: Line;
}

interface Props {
  moment: Moment;
  /** If this is given, a person's finished turns can be tapped. */
  onTap?: (cell: Cell) => void;
  /** What stands beside the target, above the sheet. */
  children?: ComponentChildren;
}

/** A column for each player and a row for each round. The names and the totals stay in view. */
export function ScoreSheet({ moment, onTap, children }: Props) {
  const { game } = moment;
  const columns = useMemo(() => columnsOf(moment), [game]);
  const rounds = Math.max(...columns.map(({ lines }) => lines.length));
  const scroller = useLatestInView(game.turn?.number);
  return (
    <section
      class="sheet"
      style={sizes(game.players)}
      aria-label="Score sheet"
      data-crowded={columns.length > 5 || undefined}
    >
      <div class="sheet-head">
        <Goal moment={moment} />
        {children}
      </div>
      {/* biome-ignore lint/a11y: The keyboard must be able to scroll it, so it needs a name. */}
      <div ref={scroller} class="paper" tabIndex={0} role="group" aria-label="Rounds">
        <table>
          <thead>
            <tr>
              <th scope="col">
                <span class="unseen">Round</span>
              </th>
              {columns.map(({ player }) => (
                <th
                  scope="col"
                  style={{ "--letters": lettersToFit(player, game.players) }}
                  data-seat={player.seat}
                  aria-current={game.turn?.seat === player.seat || undefined}
                >
                  <Name player={player} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {game.start && (
              <tr>
                <th scope="row">
                  <span class="unseen">Start</span>
                </th>
                {columns.map(({ player }) => (
                  <td>
                    <span class="turn">
                      <strong>{digits(game.start?.scores[player.seat] ?? 0)}</strong>
                    </span>
                  </td>
                ))}
              </tr>
            )}
            {Array.from({ length: rounds }, (_, index) => (
              <tr>
                <th scope="row">{index + 1}</th>
                {columns.map(({ player, lines }) => (
                  <TurnCell game={game} player={player} line={lines[index]} onTap={onTap} />
                ))}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">
                <span class="unseen">Total</span>
              </th>
              {columns.map(({ player }) => (
                <td data-seat={player.seat} class={game.winner === player.seat ? "won" : undefined}>
                  <strong class="score">{digits(player.score)}</strong>
                  <span class="role">{standing(moment, player)}</span>
                </td>
              ))}
            </tr>
          </tfoot>
        </table>
      </div>
    </section>
  );
}

const longest = (texts: string[]) => Math.max(...texts.map(({ length }) => length));
const longestWord = (player: Player) => longest(playerName(player).split(/[\s-]/));

/** The names share one size of type, except that a very long one does not shrink the others. */
const lettersToFit = (player: Player, players: Player[]) =>
  Math.max(longestWord(player), ...players.map(longestWord).filter((it) => it <= ORDINARY_LETTERS));

/** The styles size the text so that the longest total fits its column. */
function sizes(players: Player[]) {
  return {
    "--columns": players.length,
    "--digits": longest(players.map(({ score }) => formatPoints(score))),
    "--bare-digits": longest(players.map(({ score }) => String(score))),
  };
}

/** Format points so that the styles can leave out their commas in a narrow column. */
const digits = (points: number) =>
  formatPoints(points)
    .split(/(,)/)
    .map((part) => (part === "," ? <span class="punctuation">,</span> : part));

type CellProps = Omit<Cell, "line"> & Pick<Props, "onTap"> & { game: Game; line?: Line };

function TurnCell({ game, player, line, onTap }: CellProps) {
  if (!line?.ended) {
    return <td data-seat={player.seat}>{line && <span class="turn current" />}</td>;
  }
  const { ended, points, penalty, corrected, total } = line;
  const lost: Record<string, string> = {
    turn_timed_out: "out of time",
    player_resigned: "resigned",
  };
  const content = (
    <>
      {points ? (
        <strong>
          <span class="punctuation">+</span>
          {digits(points)}
        </strong>
      ) : (
        <span class="lost">{lost[ended] ?? wordsFor(game.rules).bust}</span>
      )}
      {penalty > 0 && <span class="lost"> −{formatPoints(penalty)} penalty</span>}
      {corrected && <span class="corrected"> corrected</span>}
      <span class="unseen">, total </span>
      <span class="running">{digits(total)}</span>
    </>
  );
  return (
    <td>
      {onTap && player.kind === "human" ? (
        <button
          type="button"
          class="turn"
          aria-haspopup="dialog"
          onClick={() => onTap({ player, line })}
        >
          {content}
        </button>
      ) : (
        <span class="turn">{content}</span>
      )}
    </td>
  );
}

/** Scroll to the latest round at each new turn, and whenever the sheet's height changes. */
function useLatestInView(turn: number | undefined) {
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    // An observer also reports once when it starts.
    const observer = new ResizeObserver(() => element.scrollTo({ top: element.scrollHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [turn]);
  return scroller;
}
