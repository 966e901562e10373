import { useState } from "preact/hooks";
import { messageOf } from "../app/errors.js";
import { wordsFor } from "../board/words.js";
import type { Match } from "../table/match.js";
import { Dialog } from "../ui/dialog.js";
import { submits } from "../ui/fields.js";
import { formatPoints, Name, pointsIn } from "../ui/format.js";
import { useAction } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";
import { pointsError } from "./pad-words.js";
import type { Cell } from "./score-sheet.js";

interface Props {
  match: Match;
  cell: Cell;
  close: () => void;
}

/** Asks for the right points of a turn that was tapped on the sheet. */
export function CorrectionDialog({ match, cell: { player, line }, close }: Props) {
  const { game } = match;
  const [text, setText] = useState(String(line.points));
  const [error, setError] = useState("");
  const points = pointsIn(text);
  const { score } = game.players[player.seat];
  const total = score - line.points + points;

  const [save, saving] = useAction(async () => {
    if (points === line.points) return close();
    if (pointsError(points)) return setError(pointsError(points));
    const show = (error: unknown) => setError(messageOf(error));
    if (await match.correct(line.number, points, show)) close();
  });

  return (
    <Dialog title="Correct a turn" class="correction" onClose={close}>
      <form class="stack" onSubmit={submits(save)}>
        <div class="field-row">
          <label>
            <span>
              <Name player={player} />
              ’s points in round {line.nth}
            </span>
            <input
              inputMode="numeric"
              autocomplete="off"
              aria-invalid={Boolean(error)}
              aria-describedby="correction-note"
              value={text}
              onFocus={({ currentTarget }) => currentTarget.select()}
              onInput={({ currentTarget }) => {
                setText(currentTarget.value);
                setError("");
              }}
            />
          </label>
        </div>
        <p id="correction-note" class={error ? "field-error" : "small"} aria-live="polite">
          {error ||
            (total === score || pointsError(points)
              ? `Type 0 for a ${wordsFor(game.rules).bust}. Later turns stay as they are.`
              : `The total changes from ${formatPoints(score)} to ${formatPoints(total)}.`)}
        </p>
        <div class="row">
          <Button onClick={close}>Cancel</Button>
          <button type="submit" class="gold" aria-busy={saving}>
            Save
          </button>
        </div>
      </form>
    </Dialog>
  );
}
