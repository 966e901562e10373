import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { notify } from "./messages.js";

interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const NO_ITEMS: Page<never> = { items: [], next: null };

/** The pages of a list that have been loaded so far. */
export class Pages<Item> {
  readonly #loaded = signal<Page<Item>>(NO_ITEMS);
  #wanted = 1;
  #latestRequest = 0;

  constructor(private readonly getPage: (cursor?: string) => Promise<Page<Item>>) {}

  get items() {
    return this.#loaded.value.items;
  }

  get hasMore() {
    return this.#loaded.value.next !== null;
  }

  get isEmpty() {
    return !this.items.length && !this.hasMore;
  }

  /** Load every page again. The old items stay until the new ones have come. */
  async refresh() {
    const request = ++this.#latestRequest;
    let { items, next } = await this.getPage();
    for (let pages = 1; next && pages < this.#wanted; pages++) {
      const page = await this.getPage(next);
      [items, next] = [[...items, ...page.items], page.next];
    }
    if (request === this.#latestRequest) this.#loaded.value = { items, next };
  }

  showMore() {
    this.#wanted++;
    return this.refresh();
  }
}

interface Props<Item> {
  name: string;
  pages: Pages<Item>;
  /** Return an item's `<li>`, with a key. */
  row: (item: Item) => ComponentChildren;
}

export function PagedList<Item>({ name, pages, row }: Props<Item>) {
  const list = useRef<HTMLUListElement>(null);
  // If the row or the button with the keyboard's focus goes away, the list takes the focus.
  const focused = document.activeElement;
  const hadFocus = list.current?.parentElement?.contains(focused);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement === focused) return;
    const heir = focused?.isConnected ? (focused as HTMLElement) : list.current;
    heir?.focus({ preventScroll: true });
  });
  if (pages.isEmpty) return null;
  return (
    <div class="stack">
      <ul ref={list} class="games" tabIndex={-1} aria-label={name}>
        {pages.items.map(row)}
      </ul>
      {pages.hasMore && (
        <button
          type="button"
          class="quiet"
          aria-label={`Show more: ${name}`}
          onClick={() => pages.showMore().catch(notify)}
        >
          Show more
        </button>
      )}
    </div>
  );
}
