import { client } from "../app/client.js";
import { notify } from "../ui/messages.js";
import type { Moment } from "./moment.js";
import { LOST_MOVES, loadLog } from "./seen-events.js";

/** Fetch a game and its log, in one round trip unless a move falls between the two requests. */
export async function loadGame(id: string, signal: AbortSignal): Promise<Moment> {
  const [{ events: log, lost }, game] = await Promise.all([
    loadLog(id, signal),
    client.getGame(id, {}, { signal }),
  ]);
  if (lost) notify(LOST_MOVES);
  if (game.version === log.length) return { game, log };
  return { game: await client.getGame(id, { version: log.length }, { signal }), log };
}
