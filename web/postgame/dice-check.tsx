// Explains the result of the dice check (fairness.ts) to the player.

import type { ComponentChildren } from "preact";
import type { Moment } from "../game/moment.js";
import { startsWithSeen } from "../game/seen-events.js";
import { type SavedGame, savedGame } from "../game/storage.js";
import { turnAt, turnsOf, WhoseTurn } from "../game/turns.js";
import { count } from "../ui/format.js";
import { checkDice, type Discrepancy } from "./fairness.js";

interface Finding {
  kind: "verified" | "partial" | "consistent" | "unproven" | "failed" | "unfinished" | "real";
  headline: string;
  detail?: ComponentChildren;
}

/** Something that the dice check cannot cover. */
type Caveat = [headline: string, reason: string];

interface CheckResult extends Finding {
  caveats: Caveat[];
}

const SEEDED: Caveat = ["This game’s creator could choose the dice.", "It was made with a seed."];
const UNSEEN: Caveat = [
  "The names and the result cannot be checked.",
  "This browser did not see the whole game, and anyone can edit a log.",
];

const DISCREPANCIES: Record<Discrepancy["kind"], (roll: number) => string> = {
  secret: () =>
    "The server revealed a different secret from the one that it locked in at the start.",
  count: (roll) => `Roll ${roll} has the wrong number of dice.`,
  faces: (roll) => `Roll ${roll} does not match the server’s secret.`,
  ai: (roll) => `Roll ${roll} was an AI’s roll, and the server changed its random number.`,
  swapped: (roll) =>
    `Roll ${roll} did not use the random number that this browser sent for it. Unless you made that roll on another device, the server chose it.`,
  rewound: () =>
    "The server removed moves that this browser had already seen. A crash can cause that, but so can cheating.",
};

const isSeeded = ({ log: [first] }: Moment) => first.type === "game_created" && first.seeded;

/** `whyNoProof` is shown if no roll came after the commitment was saved. */
function findingFor(end: Moment, saved: SavedGame, whyNoProof: string): Finding {
  if (end.game.real_dice) return { kind: "real", headline: "This game was played with real dice." };
  const check = checkDice(end, saved);
  if (!check) {
    const detail = "They are checked when the game ends.";
    return { kind: "unfinished", headline: "Dice not checked yet.", detail };
  }
  const { discrepancy, rolls, from, own, unplayed, unasked, others } = check;
  if (discrepancy) {
    const detail = DISCREPANCIES[discrepancy.kind](discrepancy.roll + 1);
    return { kind: "failed", headline: "The dice check FAILED.", detail };
  }
  if (unplayed) {
    const detail = `This browser asked for ${count(unplayed, "roll")} that the server never played. The request may have been late or lost, or the server may have refused a roll that it did not like. All other rolls match its secret.`;
    return { kind: "unproven", headline: "Dice not verified.", detail };
  }
  if (!rolls.length) return { kind: "consistent", headline: "No dice were rolled." };
  if (from === rolls.length) {
    const detail = `${whyNoProof}, so this browser cannot prove that the dice were fair. It found no contradiction in the log.`;
    return { kind: "consistent", headline: "Dice consistent.", detail };
  }

  const committed = "a secret that the server locked in before rolling.";
  const all = rolls.length === 1 ? "The only roll matches" : `All ${rolls.length} rolls match`;
  const arrival = from > 0 && turnAt(turnsOf(end), rolls[from].version);
  const detail = [
    arrival
      ? [
          "You arrived in time for ",
          <WhoseTurn game={end.game} turn={arrival} />,
          `. From then on, the rolls match ${committed} This browser cannot prove that the earlier rolls were fair.`,
        ]
      : `${all} ${committed}`,
    own > 0 && ` This browser added its own randomness to ${count(own, "roll")}.`,
    unasked > 0 &&
      ` ${count(unasked, "roll")} for your seat ${unasked === 1 ? "was" : "were"} not made from this browser. Unless you rolled on another device, the server chose those dice.`,
    others > 0 &&
      ` Other people made ${count(others, "roll")}, which only their own devices can fully check.`,
  ];
  // Whoever chose the seed knew the secret, so a match does not show that the dice were fair.
  if (isSeeded(end)) return { kind: "partial", headline: "The dice match the seed.", detail };
  const range = from > 0 ? ` from roll ${from + 1} of ${rolls.length}` : "";
  return {
    kind: unasked || from > 0 ? "partial" : "verified",
    headline: `Dice ${unasked ? "partly " : ""}verified${range}.`,
    detail,
  };
}

function withCaveats(end: Moment, finding: Finding, ...caveats: Caveat[]): CheckResult {
  return { ...finding, caveats: isSeeded(end) ? [...caveats, SEEDED] : caveats };
}

const TOO_LATE = "You arrived after the last roll";

/** Check a log that came from the server. */
export const checkGame = (end: Moment) =>
  withCaveats(end, findingFor(end, savedGame(end.game.id), TOO_LATE));

/**
 * Check a log that came from a file. Anyone who has a log also has its secret, and can change the
 * names or the ending without breaking the dice. So the log is also compared with what this browser
 * saw.
 */
export function checkFile(end: Moment): CheckResult {
  const { game, log } = end;
  const saved = savedGame(game.id);
  const seen = saved.seen?.version ?? 0;
  const comparable = seen <= log.length || game.status === "finished";
  if (comparable && !startsWithSeen(log, saved.seen)) {
    return withCaveats(end, {
      kind: "failed",
      headline: "This log is NOT the game that was played here.",
      detail: "Its names, moves or ending differ from what this browser saw.",
    });
  }
  if (seen === log.length) {
    const finding = findingFor(end, saved, TOO_LATE);
    const detail = [finding.detail, " This log matches the game that this browser saw."];
    return withCaveats(end, { ...finding, detail });
  }
  const withoutRecords = { ...saved, committedAt: log.length, nonces: {} };
  return withCaveats(end, findingFor(end, withoutRecords, "This log comes from a file"), UNSEEN);
}

const isBad = ({ kind }: Finding) => kind === "failed" || kind === "unproven";

/** Return what a reader must know before trusting the game, or "". */
export const warningsIn = (result: CheckResult) =>
  [...(isBad(result) ? [result.headline] : []), ...result.caveats.map(([words]) => words)].join(
    " ",
  );

/** Show a failure first, then the caveats, and only then any good news. */
export function DiceCheck({ result }: { result: CheckResult }) {
  const { kind, headline, detail, caveats } = result;
  const warning = (words: string) => <strong class="warning">{words}</strong>;
  const warnings = caveats.map(([words, reason]) => [warning(words), ` ${reason} `]);
  return (
    <p class="dice-check" data-result={kind}>
      {isBad(result)
        ? [warning(headline), " ", detail, " ", warnings]
        : [warnings, caveats.length ? headline : <strong>{headline}</strong>, " ", detail]}
    </p>
  );
}
