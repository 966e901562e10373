import { useLayoutEffect, useMemo } from "preact/hooks";
import { type Moment, shownTurn } from "../game/moment.js";
import { statesOf } from "../game/state.js";
import { gameOverCard } from "../postgame/game-over.js";
import { reviewCard } from "../postgame/review.js";
import { Embedded } from "../ui/embedded.js";
import { Ruling } from "./ruling.js";

export function Ending({ moment, mySeats }: { moment: Moment; mySeats: number[] }) {
  const { real_dice, league, host } = moment.game;
  const mayBeRuledOn = host && (real_dice || league) && shownTurn(moment);
  const left = useMemo(() => new AbortController(), []);
  useLayoutEffect(() => () => left.abort(), []);
  const cards = useMemo(() => {
    const log = moment.log as never;
    const states = statesOf(log);
    const last = states[states.length - 1];
    const review = last.turn ? [reviewCard(states, mySeats, left.signal)] : [];
    return [gameOverCard(last, log, mySeats, left.signal), ...review];
  }, []);
  return (
    <>
      {mayBeRuledOn && <Ruling game={moment.game} />}
      {cards.map((card) => (
        <Embedded element={card} />
      ))}
    </>
  );
}
