// The study screen: the table at any moment of a game, with the graph, the turns and the review.
// replay.ts loads the game, and position.ts moves through it.

import type { Review, RuleBook } from "greed-client";
import { useCallback, useMemo, useRef, useState } from "preact/hooks";
import { client } from "../app/client.js";
import { messageOf } from "../app/errors.js";
import { Felt } from "../board/felt.js";
import { describeEvent } from "../board/narration.js";
import { Scoreboard } from "../board/scoreboard.js";
import { address, type Fields, fragment } from "../game/links.js";
import { effectiveEvents, lastEvent, type Moment } from "../game/moment.js";
import { getRules, type ScoreSheet, scoreSheet } from "../game/score-sheet.js";
import { seatsHeld } from "../game/seats.js";
import { turnAt, turnsOf } from "../game/turns.js";
import { checkFile, checkGame, DiceCheck, warningsIn } from "../postgame/dice-check.js";
import { DownloadButton } from "../postgame/download.js";
import { playerName } from "../ui/format.js";
import { type Loaded, useLoad, useTitle } from "../ui/hooks.js";
import { Button, Card, Folded } from "../ui/parts.js";
import { describeRules, ScoringTable } from "../ui/rules.js";
import { ShareField } from "../ui/share.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { Explanation } from "./explanation.js";
import { Graph } from "./graph.js";
import { mistakesIn } from "./mistakes.js";
import { PlayOn } from "./play-on.js";
import { usePosition } from "./position.js";
import { fileReplay, type Replay, servedReplay } from "./replay.js";
import { Summary } from "./summary.js";
import { TurnList } from "./turn-list.js";

const SLOW =
  "The review will appear here when it is ready. The server’s workers may be busy, or none may be running. The person who runs the server can start one with “greed worker”.";

/** Open `#replay=ID` or `#log=KEY`, at the version `at`. */
export async function studyScreen(link: URLSearchParams, signal: AbortSignal) {
  const id = link.get("replay");
  const [book, replay] = await Promise.all([
    getRules(),
    id ? servedReplay(id, signal) : fileReplay(link.get("log") ?? "", signal),
  ]);
  const [sheet, opening] = await Promise.all([
    scoreSheet(book, replay.end.game.rules),
    replay.load(replay.clamp(Number(link.get("at"))), signal),
  ]);
  return <Study {...{ replay, opening, book, sheet }} whose={link.get("whose")} />;
}

interface Props {
  replay: Replay;
  opening: Moment;
  book: RuleBook;
  sheet: ScoreSheet;
  /** From the link: a seat's number, or "all". */
  whose: string | null;
}

function Study({ replay, opening, book, sheet, whose: linked }: Props) {
  const { end, fileKey } = replay;
  const { game } = end;
  const served = fileKey === null;
  const { turns, effective, mySeats, check } = useMemo(
    () => ({
      turns: turnsOf(end),
      effective: new Set(effectiveEvents(end)),
      mySeats: served ? seatsHeld(game.id, game.players) : [],
      check: served ? checkGame(end) : checkFile(end),
    }),
    [replay],
  );

  const [whose, setWhose] = useState(linked);
  const chosen = whose ?? (mySeats.length === 1 ? String(mySeats[0]) : "all");
  const focus = game.players.find(({ seat }) => String(seat) === chosen)?.seat ?? null;
  const link: Fields = served ? { replay: game.id, ...(whose && { whose }) } : { log: fileKey };
  const { version, moment, playing, goTo, togglePlay } = usePosition(replay, opening, link);

  const noReview = whyNoReview(replay, turns.length);
  const loading = useReview(noReview ? null : game.id);
  const review = loading.value;
  const allMistakes = useMemo(() => (review ? mistakesIn(review, end) : []), [review]);
  const mistakes = useMemo(
    () => allMistakes.filter(({ seat }) => focus === null || seat === focus),
    [allMistakes, focus],
  );

  const board = useRef<HTMLDivElement>(null);
  /** Go to a moment from a list, which may be far below the table. */
  const reveal = useCallback(
    (wanted: number) => {
      goTo(wanted);
      if ((board.current?.querySelector(".felt")?.getBoundingClientRect().top ?? 0) < 0)
        scrollTo(0, 0);
    },
    [goTo],
  );

  useTitle("Study");
  useShortcuts();
  const event = lastEvent(moment);
  const undone = event.type !== "move_undone" && !effective.has(event);
  const place = `${version} of ${end.log.length}`;
  const warnings = warningsIn(check);
  const next = mistakes.find((it) => it.version > version) ?? mistakes[0];
  return (
    <div class="study">
      {warnings && <p class="warning">{warnings}</p>}
      <div class="study-top">
        <div class="study-board" ref={board}>
          <Scoreboard moment={moment} mySeats={mySeats} />
          <Felt
            moment={moment}
            prompt={<span role="status">{describeEvent(event, moment, sheet)}</span>}
            corner={`${undone ? "Undone later: " : ""}${place}`}
          />
          <section
            class="card explanation"
            aria-label="Review"
            aria-live={playing ? "off" : "polite"}
          >
            {review ? (
              <Explanation game={moment.game} review={review} mistakes={allMistakes} />
            ) : noReview ? (
              <p class="small">{noReview}</p>
            ) : (
              <Waiting {...loading} />
            )}
          </section>
          <div class="study-controls">
            <Graph
              {...{ end, review, mistakes, focus, version }}
              description={place}
              onChange={goTo}
            />
            <div class="steps">
              <Button
                shortcut="ArrowLeft"
                disabled={version === 1}
                onClick={() => goTo(version - 1)}
              >
                Back
              </Button>
              <Button shortcut="P" onClick={togglePlay}>
                {playing ? "Pause" : "Play"}
              </Button>
              <Button
                shortcut="ArrowRight"
                disabled={version === end.log.length}
                onClick={() => goTo(version + 1)}
              >
                Next
              </Button>
              {!noReview && (
                <Button
                  class="gold"
                  shortcut="M"
                  disabled={!next}
                  onClick={() => goTo(next.version)}
                >
                  Next mistake
                </Button>
              )}
            </div>
          </div>
        </div>
        <div class="card study-turns">
          {!noReview && (
            <label class="setting">
              Whose mistakes
              <select
                value={focus ?? "all"}
                onChange={({ currentTarget }) => setWhose(currentTarget.value)}
              >
                <option value="all">Everyone</option>
                {game.players.map((player) => (
                  <option value={player.seat}>{playerName(player)}</option>
                ))}
              </select>
            </label>
          )}
          <TurnList
            {...{ game, turns, mistakes }}
            current={turnAt(turns, version)}
            onChange={reveal}
          />
        </div>
      </div>
      <div class="study-cards">
        {review && (
          <Summary {...{ end, review, turns, mySeats, focus, mistakes }} onChange={reveal} />
        )}
        <Card title="This game">
          <DiceCheck result={check} />
          <PlayOn moment={moment} />
          {served && (
            <ShareField
              name="This moment"
              link={address({ ...link, at: version })}
              action="Copy link"
            />
          )}
          <div class="row">
            {served && (
              <a class="button" href={fragment({ game: game.id })}>
                Back to the game
              </a>
            )}
            <DownloadButton {...end} />
          </div>
          <Folded title="Scoring">
            <p class="small house-rules">{describeRules(book, game)}</p>
            <ScoringTable sheet={sheet} />
          </Folded>
          <p class="small keys">Keys: ← and → step, P play, M next mistake.</p>
        </Card>
      </div>
    </div>
  );
}

/** Return why the game has no review, or "" if it has one. */
function whyNoReview({ end, fileKey }: Replay, turns: number) {
  if (fileKey !== null) return "To have a log file’s moves graded, run “greed review” on it.";
  if (end.game.status !== "finished") return "The moves are graded when the game has finished.";
  return turns ? "" : "This game never started.";
}

type LoadedReview = Loaded<Review | undefined> & { slow: boolean };

function useReview(id: string | null): LoadedReview {
  const [tries, setTries] = useState(0);
  const onPending = () => setTries((before) => before + 1);
  const loaded = useLoad(
    async (signal) => (id ? client.getReview(id, { signal, onPending }) : undefined),
    [id],
  );
  return { ...loaded, slow: tries > 1 };
}

function Waiting({ error, retry, slow }: LoadedReview) {
  if (!error) return <p class="small">{slow ? SLOW : "Reviewing the game…"}</p>;
  return (
    <>
      <p>{messageOf(error)}</p>
      <Button onClick={retry}>Try again</Button>
    </>
  );
}
