import type { Moment } from "../game/moment.js";
import { AfterGame } from "../postgame/after-game.js";
import { mayBeRuledOn, Ruling } from "./ruling.js";

export function Ending({ moment, mySeats }: { moment: Moment; mySeats: number[] }) {
  return (
    <>
      {mayBeRuledOn(moment) && <Ruling game={moment.game} />}
      <AfterGame moment={moment} mySeats={mySeats} />
    </>
  );
}
