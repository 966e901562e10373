// The first page's card. It loads no reviews, so that the page stays quick.

import { savedPractice } from "../game/storage.js";
import { count } from "../ui/format.js";
import { Card } from "../ui/parts.js";

export const ROUND_LENGTH = 10;

/** Return the positions that the next round starts with. */
export const misses = () =>
  savedPractice()
    .filter(({ missed }) => missed)
    .slice(0, ROUND_LENGTH);

export function PracticeCard() {
  const missed = misses().length;
  return (
    <Card title="Practice">
      <p class="small">
        Choose again in the costliest positions of your recent games.
        {missed > 0 && ` It starts with ${count(missed, "position")} that you missed last time.`}
      </p>
      <a class="button" href="#practice">
        Retry your mistakes
      </a>
    </Card>
  );
}
