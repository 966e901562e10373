import { useLayoutEffect, useRef } from "preact/hooks";

/** Show an element that was built without Preact. */
export function Embedded({ element }: { element: Element }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(element), [element]);
  return <div ref={holder} style={{ display: "contents" }} />;
}
