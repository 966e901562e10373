// The first page's button. The code that reads the file is loaded only once one is chosen.

import { useRef } from "preact/hooks";
import { messageOf } from "../app/errors.js";
import { lazy } from "../app/lazy.js";
import { useAction } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import { Button } from "../ui/parts.js";

export function OpenLogButton() {
  const input = useRef<HTMLInputElement>(null);
  const [open, busy] = useAction(async (field: HTMLInputElement) => {
    const file = field.files?.[0];
    if (!file) return;
    const { openLogFile } = await lazy(import("./log-file.js"));
    await openLogFile(file).catch((error) =>
      notify(`Cannot open ${file.name}. ${messageOf(error)}`),
    );
    field.value = "";
  });
  return (
    <div>
      <Button aria-busy={busy} onClick={() => input.current?.click()}>
        Open a log…
      </Button>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ currentTarget }) => open(currentTarget)}
      />
    </div>
  );
}
