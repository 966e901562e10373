import type { Game } from "greed-client";
import { useEffect, useState } from "preact/hooks";
import { client } from "../app/client.js";
import { codeOf } from "../app/errors.js";

/**
 * Return the rematch of the finished game `id`. That is undefined until one is offered, and null
 * once it is cancelled. This polls until a rematch starts, because a finished game has no more
 * events. With no `id` it does nothing.
 */
export function useRematch(id: string | null | false) {
  const [rematch, setRematch] = useState<Game | null>();
  useEffect(() => {
    if (!id) return;
    const stop = new AbortController();
    let timer = 0;

    async function poll(game: string, known: Game | null | undefined, tries: number) {
      const next = await client
        .getRematch(game, { signal: stop.signal, retrySeconds: 0 })
        .catch((error) => (codeOf(error) === "not_found" ? known && null : known));
      if (stop.signal.aborted) return;
      const changed = next?.id !== known?.id || next?.version !== known?.version;
      if (changed) setRematch(next);
      if (next && next.status !== "waiting") return;
      const quiet = changed ? 0 : tries + 1;
      timer = setTimeout(poll, Math.min(1000 + 100 * quiet, 15_000), game, next, quiet);
    }

    poll(id, undefined, 0);
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [id]);
  return id ? rematch : undefined;
}
