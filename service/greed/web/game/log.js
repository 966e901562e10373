import { getLog } from "../api/routes.js";
import { savedGame } from "./saved.js";
import { continues, witness, witnessLoss } from "./witness.js";

/**
 * A game's events from the server, and whether it has lost any that this browser saw before.
 * @param {string} id
 */
export async function loadLog(id) {
  // Read first: while the log is on its way, another window may see more.
  const { seen } = savedGame(id);
  const { events } = await getLog(id);
  const lost = !continues(events, seen);
  if (lost) witnessLoss(id);
  witness(id, events);
  return { events, lost };
}
