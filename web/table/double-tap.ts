// Stops the second tap of a double tap from acting on whatever the first one brought up.

import { useLayoutEffect, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 600;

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
