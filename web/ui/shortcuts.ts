import { useLayoutEffect } from "preact/hooks";

/**
 * Return a key's letter or digit. On a non-Latin layout such as Greek, return the letter that is in
 * the same place on a Latin keyboard.
 */
function nameOf({ key, code }: KeyboardEvent) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key;
}

/** Click the visible button that names this key in `aria-keyshortcuts`. */
function press(event: KeyboardEvent) {
  const { target, ctrlKey, metaKey, altKey, repeat } = event;
  if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
  const isField =
    target instanceof HTMLInputElement && !["checkbox", "range"].includes(target.type);
  if (isField && !target.readOnly) return;
  const name = nameOf(event);
  const button = [...document.querySelectorAll("button")].find(
    (it) => it.getAttribute("aria-keyshortcuts") === name && !it.closest("[hidden]"),
  );
  if (!button) return;
  event.preventDefault(); // A list with the focus would jump to that letter.
  if (!repeat || name.startsWith("Arrow")) button.click();
}

/** Turn on the buttons' keys while the calling screen is shown, unless the player is typing. */
export function useShortcuts() {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
