// A field for each entry of a scoring table. The server validates the values.

import type { Explanation, Face } from "greed-client";
import { Dice, Die, FACES, faceName } from "../ui/dice.js";
import { Setting } from "../ui/fields.js";
import { Folded } from "../ui/parts.js";
import { type Draft, PointsInput } from "./rule-fields.js";

const SIZES = ["Three", "Four", "Five", "Six"];

const alikeEntries = (face: Face, pips?: boolean) =>
  SIZES.map((size, index) => ({
    path: `scoring.alike.${face}.${index}`,
    name: `${size} ${faceName(face, pips)}${pips ? "s" : ""}`,
  }));

const namedEntries = ({ combinations, straights }: Explanation) =>
  [...combinations, ...straights].map((it) => ({ ...it, path: `scoring.${it.field}` }));

/** Return the path and the name of every entry. */
export const entriesOf = (sheet: Explanation) => [
  ...FACES.flatMap((face) => alikeEntries(face, sheet.rules.pips)),
  ...namedEntries(sheet),
];

export function ScoringFields({ sheet, draft }: { sheet: Explanation; draft: Draft }) {
  const { pips } = sheet.rules;
  const input = ({ path, name }: { path: string; name: string }) => (
    <PointsInput
      draft={draft}
      path={path}
      label={name}
      min={0}
      max={sheet.max_points}
      step={sheet.step}
    />
  );
  const message = ({ path }: { path: string }) => draft.errors.message(`rules.${path}`);
  return (
    <>
      <Folded title="Three to six matching dice">
        <div class="entries">
          <div class="field-row small" aria-hidden="true">
            <span />
            {SIZES.map((size) => (
              <span>{size}</span>
            ))}
          </div>
          {(pips ? [...FACES].reverse() : FACES).map((face) => (
            <div key={face}>
              <div class="field-row">
                <Die face={face} pips={pips} />
                {alikeEntries(face, pips).map(input)}
              </div>
              {alikeEntries(face, pips).map(message)}
            </div>
          ))}
          <p class="small">If one die fewer would score more, a value is raised to match.</p>
        </div>
      </Folded>
      <Folded title="Straights, pairs and other combinations">
        <div class="entries">
          {namedEntries(sheet).map((entry) => (
            <div key={entry.path}>
              <Setting name={entry.name} note={<Dice faces={entry.faces} pips={pips} />}>
                {input(entry)}
              </Setting>
              {message(entry)}
            </div>
          ))}
          <p class="small">0 turns a combination off.</p>
        </div>
      </Folded>
    </>
  );
}
