import { useLayoutEffect } from "preact/hooks";

/**
 * Return a key's letter or digit. On a non-Latin layout such as Greek, return the letter that is in
 * the same place on a Latin keyboard.
 */
function nameOf({ key, code }: KeyboardEvent) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key;
}

/**
 * Make a key click the visible button that names it in `aria-keyshortcuts`, unless the player is typing or
 * a dialog is open.
 */
export function listenForShortcuts(screen: Element, signal: AbortSignal) {
  function press(event: KeyboardEvent) {
    const { target, ctrlKey, metaKey, altKey, repeat } = event;
    if (ctrlKey || metaKey || altKey || screen.querySelector("dialog[open]")) return;
    if (target instanceof HTMLInputElement && target.type !== "checkbox" && !target.readOnly)
      return;
    const name = nameOf(event);
    const buttons = [...screen.querySelectorAll("button")];
    const button = buttons.find(
      (it) => it.getAttribute("aria-keyshortcuts") === name && !it.closest("[hidden]"),
    );
    if (!button) return;
    event.preventDefault(); // A list with the focus would jump to that letter.
    if (!repeat || name.startsWith("Arrow")) button.click();
  }
  document.addEventListener("keydown", press, { signal });
}

/** Turn on the buttons' keys for as long as the calling screen is shown. */
export function useShortcuts() {
  useLayoutEffect(() => {
    const shown = new AbortController();
    listenForShortcuts(document.body, shown.signal);
    return () => shown.abort();
  }, []);
}
