import type { Moment } from "../game/moment.js";
import { Button } from "../ui/parts.js";

export function DownloadButton({ game, log }: Moment) {
  function download() {
    const text = JSON.stringify({ format: "greed-log/1", events: log });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    link.download = `greed-${game.id}.json`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return <Button onClick={download}>Download log</Button>;
}
