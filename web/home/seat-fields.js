/** @import {NewGame, Rules} from "../api/types.js" */
import { preference } from "../game/storage.js";
import { el } from "../ui/dom.js";
import { clearErrors } from "../ui/form-errors.js";
import { label } from "../ui/format.js";

/** @typedef {NewGame["players"][number]} Wanted */

/** @type {Wanted[]} */
const FIRST_LINE_UP = [{ kind: "human" }, { kind: "ai" }, { kind: "ai" }, { kind: "ai" }];
// A preview only. AI seats are sent without names, and the server gives them these.
const AI_NAMES = ["Claude", "Gwen", "Gemma"];

class SeatRow {
  name = el("input", { autocomplete: "off", dir: "auto" });
  ai = el("input", { type: "checkbox", role: "switch", class: "switch" });
  where = el(
    "select",
    {},
    el("option", { value: "human" }, "On this device"),
    el("option", { value: "open" }, "Invite by link"),
  );
  total = el("input", { inputmode: "numeric", autocomplete: "off", placeholder: "0" });
  #number = el("span", { class: "seat-number", "aria-hidden": "true" });
  #typed = "";

  /**
   * @param {Rules} rules
   * @param {Wanted} wanted
   * @param {(() => void) | null} onRemove Null for your own seat.
   */
  constructor(rules, { kind, name, level }, onRemove) {
    this.ai.checked = kind === "ai";
    this.where.value = kind === "open" ? "open" : "human";
    this.#typed = onRemove ? (name ?? "") : preference("name");
    const levels = rules.levels.map((value) =>
      el("option", { value, selected: value === (level ?? rules.default_level) }, label(value)),
    );
    this.level = el("select", {}, ...levels);
    this.remove = el("button", { type: "button", class: "quiet remove", onclick: onRemove }, "×");
    this.name.addEventListener("input", () => {
      this.#typed = this.name.value;
    });
    this.element = el("div", { class: "seat", role: "group" }, this.#number, this.name);
    if (onRemove) {
      const slider = el("label", { class: "toggle" }, this.ai, "AI opponent");
      const choices = el("div", { class: "seat-choices" }, slider, this.level, this.where);
      this.element.append(choices, this.remove);
    }
  }

  /** The row as it was filled in. @returns {Wanted} */
  get typed() {
    if (this.ai.checked) return { kind: "ai", level: this.level.value };
    if (this.where.value === "open") return { kind: "open" };
    return { kind: "human", name: this.#typed.trim() };
  }

  /** The row as it is sent to the server. @returns {Wanted} */
  get player() {
    const { typed } = this;
    return typed.name === "" ? { ...typed, name: `Player ${this.#number.textContent}` } : typed;
  }

  /** @param {string} name */
  setName(name) {
    this.name.value = name;
    this.name.dispatchEvent(new Event("input", { bubbles: true }));
  }

  get title() {
    return this.player.name ?? this.name.value;
  }

  /** @param {number} seat @param {string} aiName */
  draw(seat, aiName) {
    const { kind } = this.player;
    const title = `Player ${seat + 1}`;
    this.#number.textContent = String(seat + 1);
    this.element.dataset.seat = String(seat);
    this.element.ariaLabel = title;
    this.name.ariaLabel = seat ? `${title} name` : "Your name";
    this.name.placeholder = seat ? title : "Your name (Player 1)";
    this.name.readOnly = kind !== "human";
    const shown = { ai: aiName, open: "Open seat", human: this.#typed }[kind];
    if (this.name.value !== shown) this.name.value = shown;
    this.level.ariaLabel = `${title} level`;
    this.level.hidden = kind !== "ai";
    this.where.ariaLabel = `Where ${title} plays`;
    this.where.hidden = kind === "ai";
    this.remove.ariaLabel = `Remove ${title}`;
  }
}

/** The rows of the new game form that say who plays. */
export class SeatFields extends EventTarget {
  /** @type {SeatRow[]} */
  rows = [];
  #list = el("div", { class: "seats", oninput: () => this.#draw() });
  #more = el("button", { type: "button", class: "quiet add-seat" }, "+ Add a seat");
  element = el("div", {}, this.#list, this.#more);
  #rules;

  /**
   * @param {Rules} rules
   * @param {() => boolean} realDice With real dice, a new seat is probably for a person.
   * @param {Wanted[]} lineUp
   */
  constructor(rules, realDice, lineUp = FIRST_LINE_UP) {
    super();
    this.#rules = rules;
    this.#more.onclick = () => {
      if (realDice()) this.#add({ kind: "human" }).name.focus();
      else this.#add({ kind: "ai" }).ai.focus();
    };
    for (const wanted of lineUp) this.#add(wanted);
  }

  /** Replace the three AIs that the form starts with by one person, unless they were changed. */
  offerPeople() {
    const others = this.rows.slice(1);
    const untouched = others.every(({ typed }) => typed.level === this.#rules.default_level);
    if (!untouched || this.rows.length !== FIRST_LINE_UP.length) return;
    for (const row of this.rows.splice(1)) row.element.remove();
    this.#add({ kind: "human" });
  }

  /** @param {Wanted} wanted */
  #add(wanted) {
    const remove = () => {
      this.rows = this.rows.filter((other) => other !== row);
      row.element.remove();
      this.#draw();
      this.#more.focus();
    };
    const row = new SeatRow(this.#rules, wanted, this.rows.length ? remove : null);
    this.rows.push(row);
    this.#list.append(row.element);
    this.#draw();
    return row;
  }

  #draw() {
    const { min_seats, max_seats } = this.#rules.limits;
    const taken = this.rows.map((row) => row.player.name?.toLowerCase());
    const free = Array.from({ length: max_seats }, (_, n) => AI_NAMES[n] ?? `AI ${n + 1}`).filter(
      (name) => !taken.includes(name.toLowerCase()),
    );
    for (const [seat, row] of this.rows.entries()) {
      row.draw(seat, (row.ai.checked && free.shift()) || "");
      row.remove.disabled = this.rows.length <= min_seats;
    }
    this.#more.hidden = this.rows.length >= max_seats;
    // Two names that clash can be mended in either row.
    clearErrors(this.#list);
    this.dispatchEvent(new Event("change"));
  }
}
