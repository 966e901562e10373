import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Combinations, describeEvent } from "../board/narration.js";
import { effectiveEvents, type Moment } from "../game/moment.js";
import { Button, Card } from "../ui/parts.js";

const FIRST_SHOWN = 120;
const LEFT_OUT = ["turn_started", "turn_recorded"];

function lines(moment: Moment, from: number, sheet?: Combinations) {
  const effective = new Set(effectiveEvents(moment));
  const events = moment.log.slice(from, moment.game.version).reverse();
  return events.map((event) => {
    const words = !LEFT_OUT.includes(event.type) && describeEvent(event, moment, sheet);
    const undone = !effective.has(event) && event.type !== "move_undone";
    return (
      words && (
        <li
          key={event.version}
          class={undone ? "undone" : undefined}
          data-seat={"seat" in event ? event.seat : undefined}
          data-type={event.type}
        >
          {words}
        </li>
      )
    );
  });
}

/** The events so far, latest first, for a player who skipped ahead or looked away. */
export function History({ moment, sheet }: { moment: Moment; sheet?: Combinations }) {
  const list = useRef<HTMLOListElement>(null);
  const [whole, setWhole] = useState(false);
  const from = whole ? 0 : Math.max(0, moment.game.version - FIRST_SHOWN);
  useLayoutEffect(() => {
    if (!whole) return;
    list.current?.focus();
    list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [whole]);
  return (
    <Card title="So far">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <ol ref={list} class="history" tabIndex={0} aria-label="Moves, latest first">
        {useMemo(() => lines(moment, from, sheet), [moment.game, from, sheet])}
      </ol>
      {from > 0 && (
        <Button class="quiet" onClick={() => setWhole(true)}>
          Show from the start
        </Button>
      )}
    </Card>
  );
}
