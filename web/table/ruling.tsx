import type { Game, Ruling as Verdict } from "greed-client";
import { useState } from "preact/hooks";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";
import { isMe } from "../game/account.js";
import { savedAccount } from "../game/storage.js";
import { Name } from "../ui/format.js";
import { useAction, useLoad } from "../ui/hooks.js";
import { Button, Folded } from "../ui/parts.js";

const AS_PLAYED = "";
const VOID = "void";

/** The host's ruling on a finished game, if there is one. The host can make or withdraw it here. */
export function Ruling({ game }: { game: Game }) {
  const token = isMe({ account: game.host }) ? savedAccount()?.key : undefined;
  const loaded = useLoad((signal) => readRuling(game.id, signal), [game.id]);
  const [made, setMade] = useState<Verdict | null>();
  const ruling = made === undefined ? loaded.value : made;
  const current = !ruling ? AS_PLAYED : ruling.void ? VOID : String(ruling.winner);
  const [choice = current, setChoice] = useState<string>();

  const [save, saving] = useAction(async () => {
    if (choice === AS_PLAYED)
      return client.deleteRuling(game.id, { token }).then(() => setMade(null));
    const body = choice === VOID ? { void: true } : { winner: Number(choice) };
    setMade(await client.setRuling(game.id, body, { token }));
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
            The host’s standings follow the ruling. The scores stay as they were played.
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

const readRuling = (id: string, signal: AbortSignal) =>
  client.getRuling(id, { signal }).catch((error) => {
    if (codeOf(error) === "not_found") return null;
    throw error;
  });
