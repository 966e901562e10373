import type { Game, Ruling as Verdict } from "greed-client";
import { useLayoutEffect, useState } from "preact/hooks";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { isMe } from "../game/account.js";
import { type Moment, shownTurn } from "../game/moment.js";
import { savedAccount } from "../game/storage.js";
import { Name } from "../ui/format.js";
import { useAction, useRefresh } from "../ui/hooks.js";
import { Button, Folded } from "../ui/parts.js";

const AS_PLAYED = "";
const VOID = "void";

export function mayBeRuledOn(moment: Moment) {
  const { status, real_dice, league, host } = moment.game;
  return Boolean(status === "finished" && host && (real_dice || league) && shownTurn(moment));
}

/** The host's ruling on a finished game, if there is one. The host can make or withdraw it here. */
export function Ruling({ game, readOnly }: { game: Game; readOnly?: boolean }) {
  const token = !readOnly && isMe({ account: game.host }) ? savedAccount()?.key : undefined;
  const [ruling, setRuling] = useRuling(game.id);
  const current = !ruling ? AS_PLAYED : ruling.void ? VOID : String(ruling.winner);
  const [choice = current, setChoice] = useState<string>();

  const [save, saving] = useAction(async () => {
    if (choice === AS_PLAYED)
      return client.deleteRuling(game.id, { token }).then(() => setRuling(null));
    const body = choice === VOID ? { void: true } : { winner: Number(choice) };
    setRuling(await client.setRuling(game.id, body, { token }));
  });

  if (!ruling && !token) return null;
  const winner = game.players.find(({ seat }) => seat === ruling?.winner);
  return (
    <section class="card ruling" aria-label="Ruling">
      <p role="status">
        {ruling && (
          <>
            <strong>
              {winner
                ? ["The host has ruled that ", <Name player={winner} />, " won."]
                : "The host has ruled that this game counts for nobody."}
            </strong>{" "}
            <span class="consequence">
              The host’s standings follow the ruling. The scores stay as they were played.
            </span>
          </>
        )}
      </p>
      {token && (
        <Folded title="Wrong result? Rule on this game">
          <div class="field-row">
            <label>
              In your standings{game.league && " and league"}
              <select
                value={choice}
                onChange={({ currentTarget }) => setChoice(currentTarget.value)}
              >
                <option value={AS_PLAYED}>Count it as played</option>
                {game.players.map(({ seat, name }) => (
                  <option value={seat}>{name} won</option>
                ))}
                <option value={VOID}>Count it for nobody</option>
              </select>
            </label>
            <Button class="gold" aria-busy={saving} onClick={save}>
              Save
            </Button>
          </div>
        </Folded>
      )}
    </section>
  );
}

/** A ruling is not one of the game's events, so this polls. A failed request changes nothing. */
function useRuling(id: string) {
  const [ruling, setRuling] = useState<Verdict | null>(null);
  const refresh = () =>
    client
      .getRuling(id, { retrySeconds: 0 })
      .then(setRuling, (error) => codeOf(error) === "not_found" && setRuling(null));
  useLayoutEffect(() => void refresh(), [id]);
  useRefresh(refresh, 5);
  return [ruling, setRuling] as const;
}
