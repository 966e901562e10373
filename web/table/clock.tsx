import { useLayoutEffect, useState } from "preact/hooks";
import { client } from "../app/client.js";
import { announce } from "../ui/messages.js";
import type { Match } from "./match.js";

const HURRY_SECONDS = 10;
const TICK_MS = 250;

function face(seconds: number) {
  const minutes = Math.floor(seconds / 60);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Counts down to the deadline of the turn that is shown. */
export function Clock({ match }: { match: Match }) {
  const { turn, turn_seconds } = match.game;
  const deadline = turn?.deadline ? Date.parse(turn.deadline) : 0;
  const [, setTime] = useState(0);
  useLayoutEffect(() => {
    const timer = deadline && setInterval(() => setTime(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [deadline]);

  // Round down and subtract a tick, so that the clock never shows more time than is left.
  const seconds = Math.floor((deadline - client.serverNow() - TICK_MS) / 1000);
  const left = Math.max(0, Math.min(turn_seconds ?? 0, seconds));
  const hurry = deadline > 0 && left <= HURRY_SECONDS;
  useLayoutEffect(() => {
    if (hurry && match.isMyTurn) announce(`${left} seconds left.`);
  }, [hurry, deadline]);

  if (!deadline) return null;
  return (
    <span class={hurry ? "clock hurry" : "clock"} role="timer" aria-label="Time left">
      {face(left)}
    </span>
  );
}
