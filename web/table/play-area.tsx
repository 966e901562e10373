import type { ComponentChildren } from "preact";
import { Felt } from "../board/felt.js";
import { type Choice, KeepAllButton, MoveButtons } from "../board/move-buttons.js";
import type { Combinations } from "../board/narration.js";
import { Scoreboard } from "../board/scoreboard.js";
import { useSelection } from "../board/selection.js";
import { Button } from "../ui/parts.js";
import { Clock } from "./clock.js";
import { useHint } from "./hint.js";
import type { Match } from "./match.js";

interface Props {
  match: Match;
  sheet?: Combinations;
  /** What goes under the felt, before and after the game. */
  children: ComponentChildren;
}

/** The scores, the felt and the buttons of a game with the service's dice. */
export function PlayArea({ match, sheet, children }: Props) {
  const { moment, game, mySeats, turn, pending, pacer } = match;
  const selection = useSelection(moment, turn, { sheet, locked: pending !== null });
  const hint = useHint(match, selection);
  const worth = selection.next?.worth;
  const watching = !match.playingSeats.length;

  function play(choice: Choice) {
    const { action, ...body } = choice;
    match.play(action, body, {
      choice,
      banks: action === "bank" ? selection.next?.total : undefined,
    });
  }

  function prompt() {
    if (turn) return pending ? "Waiting for the server…" : selection.prompt;
    if (pacer.isHurrying) return "Catching up with the game…";
    return watching && game.status === "playing" && "You are watching.";
  }

  return (
    <>
      <Scoreboard moment={moment} mySeats={mySeats} worth={worth} />
      <div class="stack centre">
        <Felt
          moment={moment}
          mySeats={mySeats}
          choosing={selection.choosing}
          worth={worth}
          prompt={prompt()}
          corner={<Clock match={match} />}
        >
          {hint.panel}
        </Felt>
        {game.status === "playing" && (
          <div class="dock">
            {!watching && (
              <MoveButtons selection={selection} onMove={play} pending={turn && pending} />
            )}
            <div class="aids">
              {!watching && [<KeepAllButton selection={selection} />, hint.button]}
              <Button
                class="quiet"
                shortcut="S"
                disabled={!pacer.canSkip}
                onClick={() => pacer.skip()}
              >
                Skip ahead
              </Button>
            </div>
          </div>
        )}
        {children}
      </div>
    </>
  );
}
