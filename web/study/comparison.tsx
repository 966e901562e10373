// The verdict on a move, and a table that compares it with the best one. Practice uses it too.

import type { Face, Game, RankedMove } from "greed-client";
import type { ComponentChildren } from "preact";
import { wordsFor } from "../board/words.js";
import { formatCost, formatRisk, isCostly, keptBy, mistakeName } from "../ui/advice.js";
import { Dice } from "../ui/dice.js";
import { countDice, formatPercent, formatPoints, label } from "../ui/format.js";

interface VerdictProps {
  right: boolean;
  headline: string;
  children?: ComponentChildren;
}

/** Right and wrong differ in their sign and their shape, as well as in colour. */
export function Verdict({ right, headline, children }: VerdictProps) {
  return (
    <div class={right ? "verdict right" : "verdict wrong"}>
      <span class="sign" aria-hidden="true">
        {right ? "✓" : "✕"}
      </span>
      <p>
        <strong>{headline}</strong> {children}
      </p>
    </div>
  );
}

function nextStep({ then, carry_over, points_at_stake, loses_for_certain }: RankedMove) {
  const points = formatPoints(points_at_stake);
  if (then === "bank") return `Banks ${points}${loses_for_certain ? ", and loses" : ""}`;
  if (carry_over) return `Carries over ${points}`;
  return points_at_stake ? `Rolls, risks ${points}` : "Rolls";
}

interface Props {
  played: RankedMove;
  best: RankedMove;
  roll: Face[];
  rules: Game["rules"];
  /** The heading of the played move's column. */
  who: string;
  /** What to call the move if it is costly. */
  grade: string;
}

export function Comparison({ played, best, roll, rules, who, grade }: Props) {
  const cost = best.win_probability - played.win_probability;
  const plays = played.mistake ? [played, best] : [played];
  const row = (heading: string, cell: (play: RankedMove) => ComponentChildren) => (
    <tr>
      <th scope="row">{heading}</th>
      {plays.map((play) => (
        <td>{cell(play)}</td>
      ))}
    </tr>
  );
  const opensFinalRound = (play: RankedMove) =>
    play.then === "bank" && play.overtaken_chance !== undefined;
  return (
    <>
      {played.mistake ? (
        <Verdict right={!isCostly(cost)} headline={isCostly(cost) ? `${grade}.` : "Good move."}>
          {label(mistakeName(played.mistake))} costs {isCostly(cost) || "only "}
          {formatCost(cost)}.
        </Verdict>
      ) : (
        <Verdict right headline="Best move." />
      )}
      <table class="comparison">
        <thead>
          <tr>
            <td />
            <th scope="col">{who}</th>
            {played.mistake && <th scope="col">Best</th>}
          </tr>
        </thead>
        <tbody>
          {roll.length > 0 &&
            row("Keeps", (play) => (
              <Dice faces={keptBy(play, roll, rules.pips)} pips={rules.pips} />
            ))}
          {row(roll.length ? "Then" : "Move", nextStep)}
          {row(label(wordsFor(rules).bust), ({ then, greed_out_chance, dice_left }) =>
            then === "bank"
              ? "No risk"
              : `${formatRisk(greed_out_chance)} with ${countDice(dice_left)}`,
          )}
          {plays.some(opensFinalRound) &&
            row("Final round", (play) =>
              opensFinalRound(play)
                ? `Overtaken ${formatRisk(play.overtaken_chance ?? 0)} of the time`
                : "Not yet",
            )}
          {row("Win chance", (play) => (
            <strong>{formatPercent(play.win_probability)}</strong>
          ))}
        </tbody>
      </table>
    </>
  );
}
