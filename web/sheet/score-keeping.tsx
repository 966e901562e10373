import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Felt } from "../board/felt.js";
import type { Combinations } from "../board/narration.js";
import { address, fragment } from "../game/links.js";
import type { Match } from "../table/match.js";
import { useWakeLock } from "../table/wake-lock.js";
import { Dialog } from "../ui/dialog.js";
import { Button } from "../ui/parts.js";
import { QrCode } from "../ui/qr-code.js";
import { LoopbackNote, ShareButton, ShareField } from "../ui/share.js";
import { CorrectionDialog } from "./correction.js";
import { Pad } from "./pad.js";
import { type Cell, ScoreSheet } from "./score-sheet.js";

interface Props {
  match: Match;
  sheet?: Combinations;
  /** What goes under the result. */
  children: ComponentChildren;
}

/** A game with real dice: the score sheet, and the entry pad or the result. */
export function ScoreKeeping({ match, sheet, children }: Props) {
  const { moment, game } = match;
  const playing = game.status === "playing";
  const canCorrect = playing && match.playingSeats.length > 0;
  const [cell, setCell] = useState<Cell | null>(null);
  const [sharing, setSharing] = useState(false);
  useWakeLock(playing);
  // The styles put the sheet first. The pad comes first here, so that Tab reaches it at once.
  return (
    <div class="score-keeping" data-status={game.status}>
      <div class="stack">
        {playing ? <Pad match={match} sheet={sheet} /> : <Felt moment={moment} />}
        {children}
      </div>
      <ScoreSheet moment={moment} onTap={canCorrect ? setCell : undefined}>
        {canCorrect && !game.final_round && <span class="small">Tap a turn to correct it</span>}
        <Button class="quiet" aria-label="Show on a TV" onClick={() => setSharing(true)}>
          TV
        </Button>
      </ScoreSheet>
      {canCorrect && cell && (
        <CorrectionDialog match={match} cell={cell} close={() => setCell(null)} />
      )}
      {sharing && (
        <TelevisionDialog id={game.id} isPublic={game.public} close={() => setSharing(false)} />
      )}
    </div>
  );
}

function TelevisionDialog({
  id,
  isPublic,
  close,
}: {
  id: string;
  isPublic: boolean;
  close: () => void;
}) {
  const link = address({ tv: id });
  return (
    <Dialog title="Show on a TV" onClose={close}>
      <a class="button" href={fragment({ tv: id })}>
        Show it on this screen
      </a>
      <p class="small">Or scan this with a device that can cast to the TV. It can only watch.</p>
      <QrCode link={link} name="the view for a TV" />
      <ShareField name="Link for a TV" link={link} />
      <p class="small">
        {isPublic
          ? "In the TV’s own browser, open "
          : "A public game can also be picked in the TV’s own browser, at "}
        <strong>{`${location.host}${location.pathname}#tv`}</strong>.
      </p>
      <LoopbackNote />
      <div class="row">
        <ShareButton link={link} text="Watch our game" />
        <Button onClick={close}>Close</Button>
      </div>
    </Dialog>
  );
}
