import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  class?: string;
  /** Called when the player presses Escape. */
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. Its first control gets the focus. */
export function Dialog({ title, class: style = "", onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`card ${style}`}
      aria-label={title}
      aria-describedby={body}
      onClose={({ currentTarget }) => currentTarget.isConnected && onClose()}
    >
      <h2>{title}</h2>
      <div class="stack" id={body}>
        {children}
      </div>
    </dialog>
  );
}
