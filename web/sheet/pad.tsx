// The entry pad for real dice. Each kind of control keeps its place through a whole turn, so the
// second tap of a double tap lands on the same control, which then ignores it.

import type { Face } from "greed-client";
import { useLayoutEffect, useState } from "preact/hooks";
import { AtRisk, Kept, title } from "../board/felt.js";
import { bankLabel, KeepAllButton, rollLabel } from "../board/move-buttons.js";
import { type Combinations, describeStep } from "../board/narration.js";
import { useSelection } from "../board/selection.js";
import { RolledDice, Tray } from "../board/tray.js";
import { wordsFor } from "../board/words.js";
import { shownTurn } from "../game/moment.js";
import { useHint } from "../table/hint.js";
import type { Match } from "../table/match.js";
import { Die, faceName } from "../ui/dice.js";
import { useJustTapped } from "../ui/double-tap.js";
import { formatPoints, label, pointsIn } from "../ui/format.js";
import { announce } from "../ui/messages.js";
import { Button } from "../ui/parts.js";
import { Entry } from "./entry.js";
import { DieKeys, EnteredDice, NumberKeys } from "./keys.js";
import { bankError, entryPrompt, otherTurnPrompt } from "./pad-words.js";

export function Pad({ match, sheet }: { match: Match; sheet?: Combinations }) {
  const [entry] = useState(() => new Entry(match));
  const { moment, game, turn, mySeats, pending, pacer } = match;
  const { draft, isBusy, isComplete } = entry;
  const { pips } = game.rules;
  const shown = shownTurn(moment);
  const selection = useSelection(moment, turn, { sheet, locked: isBusy, preselect: true });
  const { choosing, next } = selection;
  const hint = useHint(match, selection);
  const [justTapped, setJustTapped] = useJustTapped();
  const [prefersTotals, setPrefersTotals] = useState(false);
  // An error is about one total in one turn, and goes when either changes.
  const attempt = `${game.version}:${draft.carrying}:${draft.total}`;
  const [refused, setRefused] = useState({ attempt: "", error: "" });
  const error = refused.attempt === attempt && refused.error;

  const atStart = turn ? turn.phase === "roll" : entry.takesDice;
  const typing = prefersTotals && atStart && !draft.faces.length;
  const entering = turn ? !choosing || draft.faces.length > 0 : draft.faces.length > 0;
  const carried = (draft.carrying && turn?.carry?.points) || 0;
  const typed = atStart && draft.total.trim() ? pointsIn(draft.total) : undefined;
  // A typed 0 is a greed out, which also loses what was carried over.
  const typedTotal = typed ? typed + carried : typed;

  useLayoutEffect(() => {
    if (entry.isComplete && !entry.draft.held) entry.sendRoll();
  });

  /** Return the props of a button that changes the game. It acts once on a double tap. */
  const once = (name: string, enabled: unknown, action: () => unknown) => ({
    disabled: !enabled || isBusy || justTapped === name,
    onClick: () => {
      setJustTapped(name);
      action();
    },
  });

  function addDie(face: Face) {
    entry.add(face);
    const { faces } = entry.editable;
    // A second tap on a roll's last die must not become the first die of the next roll.
    if (entry.isComplete) setJustTapped(face);
    announce(
      `${faces.length} of ${entry.needed}: ${faces.map((it) => faceName(it, pips)).join(", ")}`,
    );
  }

  const bank = once("bank", turn && (typedTotal !== undefined || next?.canBank), () => {
    if (typedTotal === undefined) return next && entry.bank(next);
    const error = bankError(game, turn?.seat ?? 0, typedTotal);
    return error ? setRefused({ attempt, error }) : entry.record(typedTotal);
  });

  function greedOut() {
    const best = turn?.options[0]?.positions;
    entry.greedOut(next?.setAside ?? best);
  }

  function skip() {
    setJustTapped("carry"); // An offer would appear in the same place.
    pacer.skip();
  }

  function prompt() {
    if (!turn) return otherTurnPrompt(moment);
    return choosing ? selection.prompt : entryPrompt(moment, turn, entry, typing);
  }

  /**
   * The control to the left of Bank. The whole row has keys, or else Preact would reuse the Bank
   * button as Roll when the field goes, and the focus would land on the wrong move.
   */
  function firstControl() {
    if (isComplete && draft.held) {
      return (
        <Button
          key="first"
          class="gold"
          shortcut="R"
          {...once("roll", true, () => entry.sendRoll())}
        >
          Send this roll
        </Button>
      );
    }
    if (!atStart) {
      const roll = once("roll", choosing && next, () => next && entry.keep(next));
      return (
        <Button key="first" class={next?.hot ? "gold hot" : "gold"} shortcut="R" {...roll}>
          {rollLabel(next)}
        </Button>
      );
    }
    return (
      <input
        key="total"
        aria-label="Turn total"
        aria-invalid={Boolean(error)}
        aria-describedby="pad-prompt"
        placeholder={carried ? "Points added" : "Turn total"}
        inputMode={draft.faces.length ? "numeric" : "none"}
        autocomplete="off"
        value={draft.total}
        onInput={({ currentTarget }) => entry.type(currentTarget.value)}
        onClick={() => setPrefersTotals(true)}
        onKeyDown={({ key }) => key === "Enter" && !bank.disabled && bank.onClick()}
      />
    );
  }

  const lastDie = !isComplete && !isBusy && draft.faces.at(-1);
  const step = game.undo;
  const undo = () => (lastDie ? entry.remove(draft.faces.length - 1) : entry.undo());

  return (
    <section
      class="felt pad"
      aria-label="Table"
      data-status={game.status}
      data-seat={shown?.seat}
      aria-busy={pending !== null}
    >
      <div class="pad-head">
        <h1>{title(moment, shown, mySeats)}</h1>
        <AtRisk points={(shown?.points ?? 0) + (next?.worth ?? 0) + carried} ended={shown?.ended} />
      </div>
      <Kept turn={shown} pips={pips} />
      {hint.panel}
      <div class="pad-prompt">
        <p class="prompt" id="pad-prompt">
          {error ? (
            <span class="field-error" role="alert">
              {error}
            </span>
          ) : (
            prompt()
          )}
        </p>
        {choosing && <KeepAllButton selection={selection} />}
        {turn?.carry && (
          <Button
            class="carry"
            shortcut="C"
            aria-pressed={draft.carrying}
            {...once("carry", true, () => entry.toggleCarry())}
          >
            {draft.carrying && <span aria-hidden="true">✓ </span>}
            Carry over {formatPoints(turn.carry.points)}
          </Button>
        )}
        {pacer.canSkip && (
          <Button class="quiet" shortcut="S" onClick={skip}>
            Skip ahead
          </Button>
        )}
      </div>
      {typing ? (
        <NumberKeys text={draft.total} onChange={(total) => entry.type(total)} />
      ) : (
        <Tray>
          {entering ? (
            <EnteredDice
              faces={draft.faces}
              needed={entry.needed}
              pips={pips}
              onRemove={(position) => entry.remove(position)}
            />
          ) : (
            <RolledDice turn={shown} pips={pips} choosing={choosing} />
          )}
        </Tray>
      )}
      {match.playingSeats.length > 0 && (
        <>
          {!typing && (
            <DieKeys
              pips={pips}
              hasShortcuts={!choosing || isBusy}
              isDisabled={(face) => !(entry.takesDice || isBusy) || justTapped === face}
              onTap={addDie}
            />
          )}
          <div class="pad-moves">
            {firstControl()}
            <Button key="bank" class="mint" shortcut="B" {...bank}>
              {bankLabel(typedTotal ?? next?.total)}
            </Button>
            <Button key="bust" class="bust" shortcut="G" {...once("bust", turn, greedOut)}>
              {label(wordsFor(game.rules).bust)}
            </Button>
          </div>
          <div class="pad-aids">
            <Button class="quiet undo" shortcut="U" {...once("undo", lastDie || step, undo)}>
              <span>
                {lastDie && ["Undo the ", <Die face={lastDie} pips={pips} />]}
                {!lastDie && (step ? ["Undo ", describeStep(step, game)] : "Nothing to undo")}
              </span>
            </Button>
            {hint.button}
            <Button
              class="quiet"
              disabled={!atStart || draft.faces.length > 0}
              onClick={() => setPrefersTotals(!typing)}
            >
              {typing ? "Enter dice" : "Type total"}
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
