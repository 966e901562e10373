// Keeps the log files that were opened in this tab.

import type { Game, GameEvent } from "greed-client";
import { client } from "../app/client.js";
import { fragment } from "../game/links.js";
import { toHex } from "../game/sha256.js";

interface LogFile {
  log: { format: string; events: GameEvent[] };
  /** The game that the log leads to. It is not stored, so a reload has to ask for it again. */
  game?: Game;
}

const OPENED = "greed.opened-log";

/**
 * Each file has its own key in the address, so that Back finds the right one. Only the latest also
 * survives a reload, because storage is small.
 */
const opened = new Map<string, LogFile>();

/** Decode UTF-8 or UTF-16. A log starts with ASCII or a byte-order mark, which shows which. */
function decode(bytes: Uint8Array) {
  const [first, second] = bytes;
  if (first === 0xfe || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  return new TextDecoder(first === 0xff || second === 0 ? "utf-16le" : "utf-8").decode(bytes);
}

/** Have the server check a file, and then go to its study screen. */
export async function openLogFile(file: File) {
  // Send the original bytes, so that the server can also report a bad encoding.
  const bytes = await file.arrayBuffer();
  const { game } = await client.replayLog(new Blob([bytes]));
  const key = toHex(crypto.getRandomValues(new Uint8Array(8)));
  const log = JSON.parse(decode(new Uint8Array(bytes)));
  opened.set(key, { log, game });
  try {
    sessionStorage.setItem(OPENED, JSON.stringify({ key, log }));
  } catch {
    // The log is too large to store, so it lasts only until a reload.
  }
  location.hash = fragment({ log: key });
}

export function openedLog(key: string): LogFile {
  const file = opened.get(key);
  if (file) return file;
  const stored = JSON.parse(sessionStorage.getItem(OPENED) ?? "null");
  if (stored?.key === key) return stored;
  throw new Error("That log is no longer open in this tab. Open it again from the first page.");
}
