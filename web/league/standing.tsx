// Text for a row of standings, which the league page and "Your record" share.

import type { Standing } from "greed-client";
import { label } from "../ui/format.js";

export const nameIn = ({ level, display_name }: Standing) =>
  level ? `${label(level)} AI` : (display_name ?? "Deleted account");

export const winRateRange = ({ win_rate_low, win_rate_high }: Standing) =>
  `${Math.round(win_rate_low * 100)}–${Math.round(win_rate_high * 100)}%`;

/**
 * Say what the name leaves out. A person can take an AI's name, and several people can share an
 * account.
 */
export function WhoItIs({ standing: { level, other_names } }: { standing: Standing }) {
  if (level) return <span class="small"> Computer player</span>;
  if (!other_names) return null;
  const names = other_names.flatMap((name) => [", ", <bdi>{name}</bdi>]).slice(1);
  return <span class="small"> Includes this account’s games as {names}</span>;
}
