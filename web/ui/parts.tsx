// Small components that every screen uses.

import type { ComponentChildren, ComponentProps } from "preact";

interface Section {
  title: string;
  class?: string;
  children?: ComponentChildren;
}

export function Card({ title, class: style, children }: Section) {
  return (
    <section class={style ? `card ${style}` : "card"} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A section that opens when its title is tapped. */
export function Folded({ title, children, ...rest }: Section & ComponentProps<"details">) {
  return (
    <details {...rest}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}

type ButtonProps = Omit<ComponentProps<"button">, "onClick" | "disabled"> & {
  onClick: () => unknown;
  disabled?: boolean;
  /** Its key on the keyboard. */
  shortcut?: string;
};

/** A button that keeps the keyboard's focus while it is disabled. */
export function Button({ onClick, disabled, shortcut, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      aria-disabled={disabled}
      aria-keyshortcuts={shortcut}
      onClick={() => disabled || onClick()}
      {...rest}
    />
  );
}
