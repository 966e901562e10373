// "Retry your mistakes": a round of positions from one game or from recent games, then the result.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { fragment, reloadScreen } from "../game/links.js";
import { CommonestMistake } from "../ui/advice.js";
import { useAction, useTitle } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button } from "../ui/parts.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { ROUND_LENGTH } from "./card.js";
import { type Answer, DrillTable, loadPuzzle, type Puzzle } from "./drill.js";
import { gamePositions, type Positions, recentPositions, recordResult } from "./positions.js";

/** It is kept in the browser's history entry, so Back and a reload return to the same place. */
interface Round extends Positions {
  /** The position on the table. It is past the last one while the result is shown. */
  index: number;
  answers: Answer[];
}

const saveRound = (practice?: Round) => history.replaceState({ ...history.state, practice }, "");

const puzzleFor = async ({ drills, index }: Round, signal: AbortSignal) =>
  drills[index] && loadPuzzle(drills[index], signal);

export async function practiceScreen(link: URLSearchParams, signal: AbortSignal) {
  const game = link.get("practice");
  const seats = (link.get("seats") ?? "").split("-").map(Number);
  const round: Round = history.state?.practice ?? {
    ...(await (game ? gamePositions(game, seats, signal) : recentPositions(signal))),
    index: 0,
    answers: [],
  };
  // If a saved round's game has gone, Try again must start a new round.
  const puzzle = await puzzleFor(round, signal).catch((error) => {
    if (!signal.aborted) saveRound();
    throw error;
  });
  return <Practice game={game} opening={{ round, puzzle }} signal={signal} />;
}

interface Props {
  /** The one game that the positions are from, if any. */
  game: string | null;
  opening: { round: Round; puzzle?: Puzzle };
  signal: AbortSignal;
}

function Practice({ game, opening, signal }: Props) {
  const [{ round, puzzle }, setShown] = useState(opening);
  useTitle("Practice");
  useShortcuts();

  function show(round: Round, puzzle?: Puzzle) {
    saveRound(round);
    setShown({ round, puzzle });
  }

  const [goTo] = useAction(async (next: Round) => {
    try {
      const loaded = await puzzleFor(next, signal);
      signal.throwIfAborted();
      show(next, loaded);
      scrollTo(0, 0);
    } catch (error) {
      if (!signal.aborted) notify(error);
    }
  });

  if (!puzzle) {
    const retry = (drills: Round["drills"]) => goTo({ ...round, drills, index: 0, answers: [] });
    return <Result game={game} round={round} onRetry={retry} />;
  }
  const { drills, index, answers } = round;
  return (
    <DrillTable
      key={puzzle}
      puzzle={puzzle}
      place={`${index + 1} of ${drills.length}`}
      answer={answers[index]}
      onAnswer={(answer) => {
        recordResult(puzzle.drill, answer.missed);
        show({ ...round, answers: [...answers.slice(0, index), answer] }, puzzle);
      }}
      onNext={() => goTo({ ...round, index: index + 1 })}
    />
  );
}

interface ResultProps {
  game: string | null;
  round: Round;
  onRetry: (drills: Round["drills"]) => void;
}

function Result({ game, round, onRetry }: ResultProps) {
  const { drills, answers, solved, kinds } = round;
  const missed = drills.filter((_, index) => answers[index].missed);
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.focus({ preventScroll: true }), []);

  function practiseMore() {
    saveRound();
    reloadScreen();
  }

  return (
    <section class="card practice-result" ref={card} tabIndex={-1}>
      <h1>Practice</h1>
      <p>
        {drills.length > 0
          ? `You found a good move in ${drills.length - missed.length} of ${drills.length}.`
          : whyEmpty(game, solved.length)}
        {missed.length > 0 && " The misses will come back until you solve them."}
      </p>
      <CommonestMistake kinds={kinds} />
      <div class="row">
        {missed.length > 0 && (
          <Button class="gold" onClick={() => onRetry(missed)}>
            Retry the misses
          </Button>
        )}
        {!drills.length && solved.length > 0 && (
          <Button onClick={() => onRetry(solved.slice(0, ROUND_LENGTH))}>Solve them again</Button>
        )}
        {game ? (
          <a class="button" href={fragment({ replay: game })}>
            Study the game
          </a>
        ) : (
          drills.length > 0 && <Button onClick={practiseMore}>Practise more</Button>
        )}
        <a class="button" href="#new">
          Start a new game
        </a>
      </div>
    </section>
  );
}

function whyEmpty(game: string | null, solved: number) {
  if (game) return "This game has no costly moves to retry.";
  return solved
    ? "You have solved all the costly positions of your recent games. Play on to get more."
    : "There is nothing to retry. After a game, any costly moves that you made will appear here.";
}
