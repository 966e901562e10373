// Where the study screen is in its game, and how it moves: by a jump, or by playing.

import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Fields, fragment, replaceAddress } from "../game/links.js";
import { lastEvent, type Moment } from "../game/moment.js";
import { pauseAfter } from "../table/pacer.js";
import { useLoad } from "../ui/hooks.js";
import { notify } from "../ui/messages.js";
import type { Replay } from "./replay.js";

// Safari refuses more than 100 changes of the address in 10 s.
const ADDRESS_MS = 120;

export function usePosition(replay: Replay, opening: Moment, link: Fields) {
  const [version, setVersion] = useState(opening.game.version);
  const [wantsToPlay, setWantsToPlay] = useState(false);
  const last = replay.end.log.length;
  const playing = wantsToPlay && version < last;

  // While a page of states loads, the table goes on showing the previous moment.
  const shown = useRef(opening);
  const loaded = replay.at(version);
  const missing = loaded ? null : version;
  const { error } = useLoad(async (signal) => missing && replay.load(missing, signal), [missing]);
  if (loaded) shown.current = loaded;
  useEffect(() => void (error && notify(error)), [error]);

  useLayoutEffect(() => {
    if (!playing || !loaded) return;
    const pause = pauseAfter(lastEvent(loaded), loaded.game.players);
    const timer = setTimeout(setVersion, pause, version + 1);
    return () => clearTimeout(timer);
  }, [playing, loaded?.game]);

  const here = fragment({ ...link, at: version });
  useLayoutEffect(() => {
    const timer = setTimeout(replaceAddress, ADDRESS_MS, here);
    return () => clearTimeout(timer);
  }, [here]);

  const goTo = useCallback(
    (wanted: number) => {
      setWantsToPlay(false);
      setVersion(replay.clamp(wanted));
    },
    [replay],
  );

  function togglePlay() {
    if (!playing) setVersion(version === last ? 1 : version + 1);
    setWantsToPlay(!playing);
  }

  return { version, moment: shown.current, playing, goTo, togglePlay };
}
