// The strategy card for a set of house rules. styles/strategy.css prints it on one page.

import type { CardRow, RuleBook, StrategyCard } from "greed-client";
import { client } from "../app/client.js";
import { wordsFor } from "../board/words.js";
import { decodeRules } from "../game/links.js";
import { getRules } from "../game/score-sheet.js";
import { formatCost, formatRisk } from "../ui/advice.js";
import { formatPoints } from "../ui/format.js";
import { useTitle } from "../ui/hooks.js";
import { Button } from "../ui/parts.js";
import { describeRules } from "../ui/rules.js";

/** `encodedRules` is from `strategyLink`. Without any, the card is for standard Greed. */
export async function strategyScreen(encodedRules: string, signal: AbortSignal) {
  const rules = encodedRules ? decodeRules(encodedRules) : {};
  if (!(rules instanceof Object)) throw new Error("This link is damaged. Ask for it again.");
  const [book, card] = await Promise.all([getRules(), client.getStrategy({ rules }, { signal })]);
  return <Strategy book={book} card={card} />;
}

function Strategy({ book, card }: { book: RuleBook; card: StrategyCard }) {
  const { rules, loss, exact } = card;
  useTitle("Strategy card");
  return (
    <article class="card strategy">
      <header>
        <h1>Strategy card</h1>
        <Button class="gold" onClick={() => print()}>
          Print
        </Button>
      </header>
      <p class="house-rules">{describeRules(book, { rules, turn_seconds: null })}</p>
      <p>{card.how_to_read}</p>
      <ByDiceLeft
        rows={[
          {
            label: `Chance of a ${wordsFor(rules).bust}`,
            values: card.greed_out_chances.map(formatRisk),
          },
        ]}
      />
      {card.sections.map(({ title, text, rows }, index) => (
        <section>
          <h2>{`${index + 1}. ${title}`}</h2>
          <p>{text}</p>
          {rows.length > 0 && <ByDiceLeft rows={rows} />}
        </section>
      ))}
      <p class="small">
        {loss &&
          `Against perfect play, this card costs ${formatCost(loss.chance)} a game (±${(100 * loss.margin).toFixed(2)}%, over ${formatPoints(loss.games)} games). `}
        {!exact && "These rules have not been solved exactly, so the numbers come from estimates."}
      </p>
    </article>
  );
}

function ByDiceLeft({ rows }: { rows: (CardRow | { label: string; values: string[] })[] }) {
  return (
    <table>
      <thead>
        <tr>
          {["Dice left", ..."123456"].map((name) => (
            <th scope="col">{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, values }) => (
          <tr>
            <th scope="row">{label}</th>
            {values.map((value) => (
              <td>{value}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
