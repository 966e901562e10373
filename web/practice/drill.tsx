// Sets up one position on the table, lets the player choose again, and explains the answer.

import type { RankedMove } from "greed-client";
import { useLayoutEffect, useRef } from "preact/hooks";
import { client } from "../app/client.js";
import { Felt } from "../board/felt.js";
import { type Choice, KeepAllButton, MoveButtons } from "../board/move-buttons.js";
import { Scoreboard } from "../board/scoreboard.js";
import { useSelection } from "../board/selection.js";
import { fragment } from "../game/links.js";
import { getRules, scoreSheet } from "../game/score-sheet.js";
import { turnsOf, WhoseTurn } from "../game/turns.js";
import { Comparison } from "../study/comparison.js";
import { describePlay, findPlay, isCostly } from "../ui/advice.js";
import { Button, Folded } from "../ui/parts.js";
import { describeRules, ScoringTable } from "../ui/rules.js";
import type { Drill } from "./positions.js";

export interface Answer {
  choice: Choice;
  missed: boolean;
}

export type Puzzle = Awaited<ReturnType<typeof loadPuzzle>>;

/** Fetch the game as it was just before the decision, and the value of every move. */
export async function loadPuzzle(drill: Drill, signal: AbortSignal) {
  const { game: id, decision } = drill;
  const [book, { events: log }] = await Promise.all([getRules(), client.getLog(id, { signal })]);
  // After an undo, use the moment that it went back to, which does not announce the undo.
  let version = decision.version - 1;
  for (let event = log[version - 1]; event.type === "move_undone"; event = log[version - 1]) {
    version = event.back_to;
  }
  const game = await client.getGame(id, { version }, { signal });
  const [sheet, advice] = await Promise.all([
    scoreSheet(book, game.rules),
    client.getAdvice({ ...decision.position, rules: game.rules }, { signal }),
  ]);
  return { drill, moment: { game, log }, book, sheet, advice };
}

interface Props {
  puzzle: Puzzle;
  /** Such as "2 of 5". */
  place: string;
  answer?: Answer;
  onAnswer: (answer: Answer) => void;
  onNext: () => void;
}

export function DrillTable({ puzzle, place, answer, onAnswer, onNext }: Props) {
  const { drill, moment, book, sheet, advice } = puzzle;
  const { game } = moment;
  const { decision } = drill;
  const [best] = advice.moves;
  const selection = useSelection(moment, game.turn, { sheet, locked: Boolean(answer) });
  const playOf = (choice: Choice) => game.turn && findPlay(advice.moves, game.turn, choice);
  const played = answer && playOf(answer.choice);
  const costOf = (play: RankedMove) => best.win_probability - play.win_probability;

  function onMove(choice: Choice) {
    const play = playOf(choice);
    if (play) onAnswer({ choice, missed: isCostly(costOf(play)) });
  }

  // A screen reader starts each position at the scores, and Enter goes on after an answer.
  const screen = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const next = screen.current?.querySelector<HTMLElement>(".aids .gold");
    (next ?? screen.current)?.focus({ preventScroll: true });
  }, [answer]);

  const mySeats = [decision.seat];
  const worth = played ? played.points_at_stake - decision.turn_points : selection.next?.worth;
  const choosing =
    selection.choosing && answer
      ? { ...selection.choosing, chosen: answer.choice.set_aside ?? [] }
      : selection.choosing;
  const original = describePlay(decision.played, decision.roll, game.rules.pips);
  const turn = turnsOf(moment).at(-1);
  return (
    <div class="study practice" ref={screen} tabIndex={-1}>
      <div class="study-top">
        <div class="study-board">
          <Scoreboard {...{ moment, mySeats, worth }} />
          <Felt
            {...{ moment, mySeats, worth, choosing }}
            corner={`Practice: ${place}`}
            prompt={<span>{answer ? ["In the game: ", original] : selection.prompt}</span>}
          />
          <section class="card explanation" aria-label="Your answer" aria-live="polite">
            {played ? (
              <Comparison
                {...{ played, best }}
                roll={decision.roll}
                rules={game.rules}
                who="You"
                grade="Not the best"
              />
            ) : (
              <>
                <h2>Find the best move</h2>
                <p>
                  This was {turn && <WhoseTurn game={game} turn={turn} />}.{" "}
                  {decision.roll.length
                    ? "Choose the dice to keep, and then roll or bank."
                    : "Take the carry-over, or roll six fresh dice."}
                </p>
                {!advice.exact && <p class="small">The chances in this game are estimates.</p>}
              </>
            )}
          </section>
          <div class="study-controls">
            <MoveButtons selection={selection} onMove={onMove} />
            {/* Next is in another row, so that a double tap on a move does not skip the answer. */}
            <div class="aids">
              {answer ? (
                <>
                  <a class="button" href={fragment({ replay: game.id, at: decision.version })}>
                    See it in the game
                  </a>
                  <Button class="gold" shortcut="N" onClick={onNext}>
                    Next
                  </Button>
                </>
              ) : (
                <KeepAllButton selection={selection} />
              )}
            </div>
          </div>
        </div>
        <div class="card study-turns">
          <Folded title="Scoring">
            <ScoringTable sheet={sheet} />
          </Folded>
          <p class="small house-rules">{describeRules(book, game)}</p>
          <p class="small keys">Keys: 1–6 dice, A keep all, R roll, B bank, N next.</p>
        </div>
      </div>
    </div>
  );
}
