import { type Moment, shownTurn } from "../game/moment.js";
import { AfterGame } from "../postgame/after-game.js";
import { Ruling } from "./ruling.js";

export function Ending({ moment, mySeats }: { moment: Moment; mySeats: number[] }) {
  const { real_dice, league, host } = moment.game;
  const mayBeRuledOn = host && (real_dice || league) && shownTurn(moment);
  return (
    <>
      {mayBeRuledOn && <Ruling game={moment.game} />}
      <AfterGame moment={moment} mySeats={mySeats} />
    </>
  );
}
