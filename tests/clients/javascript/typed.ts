// The compiler checks this against the installed package's types. It is never run.

import { Client, type Game } from "greed-client";

const table = await new Client("http://127.0.0.1:8000").table("id");
export const game: Game = await table.bank({ set_aside: [0] });
// @ts-expect-error: fields keep the names that they have on the wire.
await table.bank({ setAside: [0] });

for await (const { event } of table.follow()) {
  if (event.type === "dice_rolled") event.faces.join();
  // @ts-expect-error: a bank has no faces.
  if (event.type === "turn_banked") event.faces.join();
}
