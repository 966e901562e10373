// The graph of a whole game. A tap or a drag on it goes to that moment.

import type { Review } from "greed-client";
import { useMemo, useRef } from "preact/hooks";
import { effectiveEvents, type Moment } from "../game/moment.js";
import { formatPoints } from "../ui/format.js";
import { type Mistake, markFor } from "./mistakes.js";

// A finger is not precise enough to hit one event, so a press this near a mark goes to the mark.
const SNAP_PX = 16;
const DRAG_PX = 6;
// Any further mistakes are small dots, so that they do not hide the lines.
const FULL_MARKS = 10;

/** A line for each seat. Each point has a height from 0 to 1 for every seat. */
interface Plot {
  caption: string;
  points: { version: number; heights: number[] }[];
}

function chancePlot({ timeline, exact }: Review): Plot {
  return {
    caption: `${exact ? "Win" : "Estimated win"} chance, 0 to 100%`,
    points: timeline.map(({ version, win_probabilities }) => ({
      version,
      heights: win_probabilities,
    })),
  };
}

/** A game with no review, such as one from a file, has its scores drawn instead. */
function scorePlot(end: Moment): Plot {
  const { players, start, rules, version: last } = end.game;
  let scores = players.map(({ seat }) => start?.scores[seat] ?? 0);
  const steps = [{ version: 1, scores }];
  for (const event of effectiveEvents(end)) {
    if (!("score" in event)) continue;
    steps.push({ version: event.version, scores });
    scores = scores.map((score, seat) => (seat === event.seat ? event.score : score));
    steps.push({ version: event.version, scores });
  }
  steps.push({ version: last, scores });
  const top = Math.max(rules.target, ...steps.map((step) => Math.max(...step.scores)));
  return {
    caption: `Scores, 0 to ${formatPoints(top)}`,
    points: steps.map(({ version, scores }) => ({
      version,
      heights: scores.map((it) => it / top),
    })),
  };
}

interface Props {
  end: Moment;
  review?: Review;
  /** The mistakes to mark. */
  mistakes: Mistake[];
  /** The seat whose line stands out, if any. */
  focus: number | null;
  version: number;
  /** What a screen reader says about this version. */
  description: string;
  onChange: (version: number) => void;
}

export function Graph({ end, review, mistakes, focus, version, description, onChange }: Props) {
  const last = end.log.length;
  const across = (at: number) => (at - 1) / Math.max(1, last - 1);
  const plot = useMemo(() => (review ? chancePlot(review) : scorePlot(end)), [end, review]);

  // This does not depend on the version, so a drag redraws only the cursor.
  const drawing = useMemo(() => {
    const line = (seat: number) =>
      plot.points
        .map((it) => `${it.version},${(100 - 100 * it.heights[seat]).toFixed(1)}`)
        .join(" ");
    const heights = new Map(plot.points.map((it) => [it.version, it.heights]));
    const leastFirst = [...mistakes].sort((a, b) => a.cost - b.cost);
    const others = end.game.players.filter(({ seat }) => seat !== focus);
    return (
      <>
        <svg
          viewBox={`1 0 ${Math.max(1, last - 1)} 100`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          <line x1={1} x2={last} y1={50} y2={50} />
          {others.map(({ seat }) => (
            <polyline data-seat={seat} class={focus === null ? "" : "faint"} points={line(seat)} />
          ))}
          {focus !== null && (
            <g data-seat={focus}>
              <polygon points={`${plot.points[0].version},100 ${line(focus)} ${last},100`} />
              <polyline points={line(focus)} />
            </g>
          )}
        </svg>
        {leastFirst.map((mistake, index) => (
          <span
            class={index < mistakes.length - FULL_MARKS ? "mark minor" : "mark"}
            aria-hidden="true"
            data-grade={mistake.grade}
            style={{
              "--x": across(mistake.version),
              "--y": heights.get(mistake.version)?.[mistake.seat] ?? 0,
            }}
          >
            {markFor(mistake)}
          </span>
        ))}
      </>
    );
  }, [plot, mistakes, focus]);

  const area = useRef<HTMLDivElement>(null);
  /** Where the pointer went down, until it has moved far enough sideways to count as a drag. */
  const pressedAt = useRef<[x: number, y: number] | null>(null);

  function goTo(x: number, snap: boolean) {
    const { left, width } = area.current?.getBoundingClientRect() ?? new DOMRect();
    const distance = (it: Mistake) => Math.abs(left + across(it.version) * width - x);
    const near = snap ? mistakes.filter((it) => distance(it) <= SNAP_PX) : [];
    const [nearest] = near.sort((a, b) => distance(a) - distance(b));
    onChange(nearest?.version ?? Math.max(1, Math.round(1 + ((x - left) / width) * (last - 1))));
  }

  return (
    <div
      class="graph"
      onPointerDown={({ currentTarget, pointerId, pointerType, clientX, clientY, button }) => {
        if (button !== 0) return;
        currentTarget.setPointerCapture(pointerId);
        pressedAt.current = [clientX, clientY];
        // A finger may be about to scroll the page, so its tap counts only when it is lifted.
        if (pointerType !== "touch") goTo(clientX, true);
      }}
      onPointerUp={({ pointerType }) => {
        if (pointerType === "touch" && pressedAt.current) goTo(pressedAt.current[0], true);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX, clientY }) => {
        if (!currentTarget.hasPointerCapture(pointerId)) return;
        if (pressedAt.current) {
          const [x, y] = pressedAt.current;
          if (Math.abs(clientX - x) < Math.max(DRAG_PX, Math.abs(clientY - y))) return;
        }
        pressedAt.current = null;
        goTo(clientX, false);
      }}
    >
      <span class="graph-caption">{plot.caption}</span>
      <div class="plot" ref={area}>
        <i class="cursor" style={{ "--x": across(version) }} />
        {drawing}
      </div>
      <input
        type="range"
        min={1}
        max={last}
        value={version}
        aria-label="Position in the game"
        aria-valuetext={description}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
