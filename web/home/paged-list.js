/** @import {Child} from "../ui/dom.js" */
import { el, fill } from "../ui/dom.js";

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {string} [href]
 * @property {Child[]} content
 * @property {boolean} [urgent]
 *
 * @typedef {{rows: Row[], next: string | null}} Page
 */

/** A list that loads one page at a time. Refreshing it keeps the keyboard focus on its row. */
export class PagedList {
  #list = el("ul", { class: "games", tabindex: -1 });
  #more = el("button", { class: "quiet", hidden: true }, "Show more");
  element = el("div", { class: "stack", hidden: true }, this.#list, this.#more);
  /** @type {Map<string, {item: HTMLElement, body: HTMLElement}>} */
  #shown = new Map();
  /** @type {Row[]} */
  rows = [];
  #pages = 1;
  #latest = 0;
  #getPage;

  /**
   * @param {string} name
   * @param {(cursor?: string) => Promise<Page>} getPage
   * @param {(error: unknown) => void} onError
   */
  constructor(name, getPage, onError) {
    this.#getPage = getPage;
    this.#list.ariaLabel = name;
    this.#more.ariaLabel = `Show more: ${name}`;
    this.#more.onclick = () => {
      this.#pages++;
      this.refresh().catch(onError);
    };
  }

  async refresh() {
    const request = ++this.#latest;
    let { rows, next } = await this.#getPage();
    for (let pages = 1; next && pages < this.#pages; pages++) {
      const page = await this.#getPage(next);
      [rows, next] = [[...rows, ...page.rows], page.next];
    }
    if (request !== this.#latest) return;
    const hadFocus = this.element.contains(document.activeElement);
    this.rows = rows;
    this.#draw(rows);
    this.#more.hidden = !next;
    this.element.hidden = !rows.length && !next;
    const focused = document.activeElement;
    if (hadFocus && (!this.element.contains(focused) || focused?.closest("[hidden]"))) {
      this.#list.focus({ preventScroll: true });
    }
  }

  /** @param {Row[]} rows */
  #draw(rows) {
    const before = this.#shown;
    this.#shown = new Map();
    for (const { key, href = null, content, urgent = false } of rows) {
      const body = before.get(key)?.body ?? el(href ? "a" : "div", { href, class: "listing" });
      const item = before.get(key)?.item ?? el("li", {}, body);
      if (body.textContent !== el("p", {}, ...content.map(textOf)).textContent) {
        fill(body, ...content);
      }
      body.classList.toggle("urgent", urgent);
      this.#shown.set(key, { item, body });
    }
    for (const [key, { item }] of before) if (!this.#shown.has(key)) item.remove();
    // Moving a row would lose its focus, so the other rows are placed around it.
    const items = [...this.#shown.values()].map(({ item }) => item);
    if (items.every((item, place) => this.#list.children[place] === item)) return;
    const held = items.findIndex((item) => item.contains(document.activeElement));
    if (held < 0) return fill(this.#list, ...items);
    items[held].before(...items.slice(0, held));
    items[held].after(...items.slice(held + 1));
  }
}

/** @param {Child} child */
const textOf = (child) => (child instanceof Node ? child.textContent : child);
