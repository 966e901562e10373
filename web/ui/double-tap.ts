// Stops the second tap of a double tap from acting on whatever the first one brought up.

import { useLayoutEffect, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 600;
const DOUBLE_TAP_PX = 24;

/**
 * Ignore a second tap if the control that took the first has gone from under the finger. When a
 * dialog closes or a screen opens, the tap would land on something else, such as Greed out.
 */
export function ignoreStrayTaps() {
  let first: { control: Element; x: number; y: number; at: number } | null = null;
  const onClick = (event: MouseEvent) => {
    const { target, clientX: x, clientY: y, detail } = event;
    if (!detail) return; // It came from the keyboard.
    const at = performance.now();
    const isQuickAndNear =
      first &&
      at - first.at < DOUBLE_TAP_MS &&
      Math.hypot(x - first.x, y - first.y) < DOUBLE_TAP_PX;
    // Every browser counts a mouse's clicks, but not every one counts a finger's taps.
    const isSecond = matchMedia("(pointer: coarse)").matches ? isQuickAndNear : detail > 1;
    if (first && isSecond && !first.control.contains(document.elementFromPoint(first.x, first.y))) {
      event.preventDefault();
      event.stopImmediatePropagation();
      return;
    }
    const control = (target as Element).closest("button, a");
    first = control && { control, x, y, at };
  };
  addEventListener("click", onClick, { capture: true });
}

/** Return true for the first moments after the calling component appears. */
export function useJustAppeared(milliseconds = DOUBLE_TAP_MS) {
  const [isNew, setIsNew] = useState(true);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setIsNew(false), milliseconds);
    return () => clearTimeout(timer);
  }, []);
  return isNew;
}

/** Return the name of the control that was tapped a moment ago, and a function that sets it. */
export function useJustTapped() {
  const [tap, setTap] = useState<{ name: string } | null>(null);
  useLayoutEffect(() => {
    const timer = tap && setTimeout(() => setTap(null), DOUBLE_TAP_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [tap]);
  return [tap?.name, (name: string) => setTap({ name })] as const;
}
