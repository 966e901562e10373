// What a player has entered with real dice and not yet sent. It is saved, so a reload or a lost
// connection costs nothing, and it accepts taps at any time, so nobody has to wait for the service.

import { signal } from "@preact/signals";
import type { Face } from "greed-client";
import type { Preview } from "../board/selection.js";
import { playersAfter } from "../game/moment.js";
import { type Draft, savedGame, saveGame } from "../game/storage.js";
import type { Match } from "../table/match.js";
import { isByAi } from "../table/pacer.js";
import { FACES } from "../ui/dice.js";

const EMPTY: Draft = { faces: [], total: "", carrying: false, held: false };
const KEEP_THE_DRAFT = ["turn_started", "turn_corrected"];

export class Entry {
  readonly #match: Match;
  readonly #saved;
  /** While a move is on its way: the version that it was made at, and the draft to follow it. */
  readonly #next = signal<{ version: number; draft: Draft; edited: boolean } | null>(null);

  constructor(match: Match) {
    this.#match = match;
    const saved = savedGame(match.id).draft;
    this.#saved = signal(saved && { ...saved, held: true });
  }

  /** The draft to show. One that was begun before somebody's later move no longer applies. */
  get draft(): Draft {
    const [next, saved] = [this.#next.value, this.#saved.value];
    if (next && (next.edited || this.#match.live.game.version > next.version)) return next.draft;
    return saved?.after === this.#lastMove ? saved : EMPTY;
  }

  /** The draft that a tap would change. */
  get editable(): Draft {
    return this.#next.value?.draft ?? this.draft;
  }

  /** Whether a move is on its way, or waits for an answer to a question. */
  get isBusy() {
    return this.#next.value !== null || this.#match.pending !== null;
  }

  /** Whether the next thing for any person to do is to roll, and that person plays here. */
  get takesDice() {
    const { game } = this.#match.live;
    if (!game.turn) return false;
    const onTurn = game.players[game.turn.seat];
    const person = [onTurn, ...playersAfter(game, onTurn.seat)].find((it) => it.kind === "human");
    const isChoosing = person === onTurn && game.turn.roll !== null;
    return !isChoosing && this.#match.mySeats.includes(person?.seat ?? -1);
  }

  /** How many dice the roll has. */
  get needed() {
    const { turn } = this.#match;
    // Taps that come before the last move's reply are for a roll whose size is not known yet.
    if (!turn || turn.roll || this.#next.value?.edited) return FACES.length;
    return ((this.draft.carrying && turn.carry) || turn).dice_left;
  }

  get isComplete() {
    return this.#match.turn !== null && !this.isBusy && this.draft.faces.length >= this.needed;
  }

  #edit(change: Partial<Draft>) {
    const draft = { ...this.editable, ...change };
    const next = this.#next.value;
    if (next) this.#next.value = { ...next, draft, edited: true };
    else this.#save(draft);
  }

  type(total: string) {
    this.#match.pacer.skip();
    this.#edit({ total });
  }

  /** Add a die. If a whole roll is waiting to be mended, this starts it again. */
  add(face: Face) {
    this.#match.pacer.skip();
    const kept = this.isComplete && this.draft.held ? [] : this.editable.faces;
    this.#edit({ faces: [...kept, face], held: false });
  }

  remove(position: number) {
    if (this.draft !== this.editable) return; // These dice are being sent.
    this.#edit({ faces: this.editable.faces.filter((_, index) => index !== position) });
  }

  toggleCarry() {
    const { carrying, faces } = this.draft;
    const fits = faces.length <= (this.#match.turn?.carry?.dice_left ?? 0);
    this.#edit({ carrying: !carrying, faces: fits ? faces : [], held: false });
  }

  sendRoll() {
    const { faces: all, carrying } = this.draft;
    const [faces, rest] = [all.slice(0, this.needed), all.slice(this.needed)];
    const roll = { faces, carry_over: carrying || undefined };
    return this.#send(() => this.#match.play("roll", roll, { faces }), { faces: rest });
  }

  /** Set the selected dice aside, so that the next roll can be entered. */
  keep({ setAside: positions = [] }: Preview) {
    const choice = { action: "roll" as const, set_aside: positions };
    return this.#send(() => this.#match.play("set-aside", { positions }, { choice }));
  }

  bank({ setAside: set_aside, total }: Preview) {
    const choice = { action: "bank" as const, set_aside };
    return this.#send(() => this.#match.play("bank", { set_aside }, { choice, banks: total }));
  }

  record(points: number) {
    return this.#send(() => this.#match.play("record", { points }, { banks: points }));
  }

  /** End the turn with nothing. `positions` are the dice that were kept before the losing roll. */
  greedOut(positions?: number[]) {
    return this.#send(async () => {
      if (positions && !(await this.#match.play("set-aside", { positions }, {}))) return false;
      return this.#match.play("record", { points: 0 }, { banks: 0 });
    });
  }

  /** Take back the last step. A roll or a total comes back, so that it can be mended. */
  undo() {
    const { game, log } = this.#match.moment;
    const step = game.undo;
    const restored: Partial<Draft> = { held: true };
    if (step?.kind === "roll") {
      restored.faces = step.faces;
      restored.carrying = log[step.version - 1].type === "carried_over";
    }
    if (step?.kind === "record" && step.points) restored.total = String(step.points);
    return this.#send(() => this.#match.undo(), restored);
  }

  /** Make a move. If it fails, the draft stays and waits to be sent again. */
  async #send(move: () => Promise<boolean>, following: Partial<Draft> = {}) {
    if (this.isBusy) return;
    this.#save({ ...this.draft, held: true });
    const { version } = this.#match.live.game;
    this.#next.value = { version, draft: { ...EMPTY, ...following }, edited: false };
    const played = await move();
    const { draft } = this.#next.value;
    if (played) this.#save(this.takesDice ? draft : EMPTY);
    this.#next.value = null;
  }

  #save(draft: Draft) {
    this.#saved.value = { ...draft, after: this.#lastMove };
    saveGame(this.#match.id, { draft: this.#saved.value });
  }

  /** The version of the latest event by a person that puts a draft out of date. */
  get #lastMove() {
    const { game, log } = this.#match.live;
    const byPerson = log.findLast(
      (it) => "seat" in it && !KEEP_THE_DRAFT.includes(it.type) && !isByAi(it, game.players),
    );
    return byPerson?.version ?? 0;
  }
}
