// Controls that several forms share.

import type { ComponentChildren } from "preact";

/** A row with a control on the right, and its name and a note on the left. */
export function Setting(props: {
  name: ComponentChildren;
  note?: ComponentChildren;
  children: ComponentChildren;
}) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: The control is among the children.
    <label class="setting">
      <span>
        {props.name} <span class="small">{props.note}</span>
      </span>
      {props.children}
    </label>
  );
}

export function Switch({ on, onChange }: { on: boolean; onChange: (on: boolean) => void }) {
  return (
    <input
      type="checkbox"
      role="switch"
      class="switch"
      checked={on}
      aria-checked={on}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  );
}

interface MenuProps {
  "aria-label"?: string;
  value: string;
  options: [value: string, text: string][];
  onChange: (value: string) => void;
}

export function Menu({ options, onChange, ...rest }: MenuProps) {
  return (
    <select {...rest} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {options.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}

/** Return a form's `onSubmit`, which runs `action` and keeps the browser from loading a page. */
export const submits = (action: () => unknown) => (event: Event) => {
  event.preventDefault();
  action();
};
