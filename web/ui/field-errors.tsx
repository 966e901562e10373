// Shows each of a form's errors next to its field.

import { useId, useLayoutEffect, useState } from "preact/hooks";

// The API's messages for names are written for programmers, so players get these instead.
const PLAYER_MESSAGES: [RegExp, string][] = [
  [/^Must be 1 to (\d+) characters.*/, "A name needs 1 to $1 characters."],
  [/^Must hold a visible.*/, "A name needs at least one visible character."],
  [
    /^Must (not hold control|be Unicode).*/,
    "This name has a hidden character. Type it again instead of pasting it.",
  ],
];

/** Put the server's reason for refusing a name into a player's words. */
export function nameError(message: string) {
  const match = PLAYER_MESSAGES.find(([pattern]) => pattern.test(message));
  return match ? message.replace(...match) : message;
}

/** Messages by the name of their field. A field with no error has none, or a falsy one. */
export type Messages = Record<string, string | false | undefined>;
export type FieldErrors = ReturnType<typeof useFieldErrors>;

/**
 * Keep a form's errors. Spread `errors.field(name)` on each input, and put `errors.message(name)`
 * after it. An error stays until the player changes its field.
 */
export function useFieldErrors() {
  const form = useId();
  const [messages, setMessages] = useState<Messages>({});
  const [refusals, setRefusals] = useState(0);
  const idOf = (name: string) => `${form}-${name}`;

  useLayoutEffect(() => {
    const wrong = document.querySelectorAll<HTMLElement>(`[aria-describedby^="${form}-"]`);
    for (const input of wrong) input.closest("details")?.setAttribute("open", "");
    wrong[0]?.focus({ preventScroll: true });
    wrong[0]?.scrollIntoView({ block: "center" });
  }, [refusals]);

  useLayoutEffect(() => {
    function onInput({ target }: Event) {
      const id = (target as Element).getAttribute("aria-describedby");
      const name = Object.keys(messages).find((name) => idOf(name) === id);
      if (name) setMessages({ ...messages, [name]: false });
    }
    document.addEventListener("input", onInput);
    return () => document.removeEventListener("input", onInput);
  }, [messages]);

  /** Clear the errors of the fields whose names start with `prefix`. */
  function clear(prefix = "") {
    const others = Object.entries(messages).filter(([name]) => !name.startsWith(prefix));
    if (others.length < Object.keys(messages).length) setMessages(Object.fromEntries(others));
  }

  return {
    clear,
    /** Show these errors and no others, focus the first, and return whether there are any. */
    show(found: Messages) {
      setMessages(found);
      setRefusals((count) => count + 1);
      return Object.values(found).some(Boolean);
    },
    field: (name: string) =>
      messages[name] ? { "aria-invalid": true, "aria-describedby": idOf(name) } : {},
    message: (name: string) =>
      messages[name] && (
        <p class="field-error" role="alert" id={idOf(name)}>
          {messages[name]}
        </p>
      ),
  };
}
