// Hooks for what most screens do: loading something, acting on a tap, and naming the tab.

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { notify } from "./messages.js";

export interface Loaded<T> {
  /** Undefined while it loads, and if it failed. */
  value?: T;
  error?: unknown;
  retry: () => void;
}

/**
 * Call `load` now, and again whenever one of `inputs` changes. A result or an error belongs to the
 * inputs that it was loaded for, so a stale one is never returned.
 */
export function useLoad<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): Loaded<T> {
  const [attempt, setAttempt] = useState(0);
  const wanted = [...inputs, attempt];
  const [result, setResult] = useState<{ wanted: unknown[]; value?: T; error?: unknown }>();
  useLayoutEffect(() => {
    const request = new AbortController();
    load(request.signal).then(
      (value) => request.signal.aborted || setResult({ wanted, value }),
      (error) => request.signal.aborted || setResult({ wanted, error }),
    );
    return () => request.abort();
  }, wanted);
  const current = result?.wanted.every((input, index) => Object.is(input, wanted[index]));
  const { value, error } = (current && result) || {};
  return { value, error, retry: () => setAttempt(attempt + 1) };
}

/**
 * Return a handler that runs `action`, and whether it is running. Calls are ignored while it runs,
 * so a double tap acts once. An error is shown to the player.
 */
export function useAction<Args extends unknown[]>(action: (...args: Args) => Promise<unknown>) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  async function run(...args: Args) {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    await action(...args).catch(notify);
    running.current = false;
    setBusy(false);
  }
  return [run, busy] as const;
}

/** Call `refresh` regularly while the page is visible, and whenever it becomes visible again. */
export function useRefresh(refresh: () => unknown, seconds = 10) {
  const latest = useRef(refresh);
  latest.current = refresh;
  useLayoutEffect(() => {
    const ifSeen = () => document.hidden || latest.current();
    const timer = setInterval(ifSeen, seconds * 1000);
    document.addEventListener("visibilitychange", ifSeen);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", ifSeen);
    };
  }, [seconds]);
}

/** What the screen wants the tab to say. account/news-link.tsx shows it. */
export const screenTitle = signal("");

/** Put `title` before "Greed" in the tab's name. */
export function useTitle(title: string | false | null) {
  useLayoutEffect(() => {
    if (!title) return;
    screenTitle.value = title;
    return () => {
      if (screenTitle.peek() === title) screenTitle.value = "";
    };
  }, [title]);
}
