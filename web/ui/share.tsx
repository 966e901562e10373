import { useRef, useState } from "preact/hooks";
import { announce } from "./messages.js";

/** Copy the field's text. On plain HTTP the clipboard API is missing, so use execCommand. */
async function copy(field: HTMLInputElement) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

interface Props {
  name: string;
  link: string;
  /** The words on the button. */
  action?: string;
}

/** A field that shows a link, with a button that copies it. */
export function ShareField({ name, link, action = "Copy" }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const [done, setDone] = useState({ link: "", words: "" });

  async function onClick(button: HTMLElement) {
    const copied = field.current && (await copy(field.current));
    if (copied) button.focus();
    setDone({ link, words: copied ? "Copied" : "Selected" });
    announce(copied ? "Link copied." : "The link is selected, ready to copy.");
  }

  return (
    <div class="field-row">
      <label>
        {name}
        <input ref={field} readOnly value={link} onFocus={() => field.current?.select()} />
      </label>
      <button
        type="button"
        aria-label={`${action}: ${name}`}
        onClick={({ currentTarget }) => onClick(currentTarget)}
      >
        {done.link === link ? done.words : action}
      </button>
    </div>
  );
}

/** A button that opens the device's share sheet, where the browser has one. */
export function ShareButton({ link, text }: { link: string; text: string }) {
  if (!navigator.share) return null;
  // Closing the sheet counts as an error, and the link can still be copied after any other.
  const share = () => navigator.share({ url: link, text }).catch(() => {});
  return (
    <button type="button" class="gold" onClick={share}>
      Share the link…
    </button>
  );
}

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/** Warns that a link is of no use on another device, if the page was opened at such an address. */
export function LoopbackNote() {
  if (!LOOPBACK.test(location.hostname)) return null;
  return (
    <p class="small">
      This address works only on this computer. For other devices, run{" "}
      <code>greed serve --host 0.0.0.0</code> and open the table at this computer’s network address.
    </p>
  );
}
