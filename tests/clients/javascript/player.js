// What the tests' programs share. They import the client as it is installed from `npm pack`.

import assert from "node:assert/strict";
import { once } from "node:events";

export { ApiError, Client } from "greed-client";
export { assert };
export const url = process.argv[2];
export const ADA = { kind: "human", name: "Ada" };
export const BOB = { kind: "human", name: "Bob" };

export async function collect(iterator) {
  const items = [];
  for await (const item of iterator) items.push(item);
  return items;
}

/** Let the test act, such as by restarting the service, and wait until it has. */
export async function pause() {
  console.log("paused");
  await once(process.stdin.resume(), "data");
  process.stdin.pause();
}

/** Play a table to the end, banking whenever it may. Return the number of rolls that it sent. */
export async function play(table, afterMove = () => {}) {
  let rolls = 0;
  while (await table.waitForTurn()) {
    const [best] = table.game.turn.options;
    if (best?.can_bank) {
      await table.bank({ set_aside: best.positions });
    } else {
      await table.roll({ set_aside: best?.positions });
      rolls++;
    }
    await afterMove(rolls);
  }
  return rolls;
}

/** Play a game while two iterators watch it, and check that all three agree with the log. */
export async function playAndWatch(client, body, afterMove) {
  const table = await client.createGame(body);
  const watcher = await client.table(table.id);
  const [rolls, events, moments] = await Promise.all([
    play(table, afterMove),
    collect(watcher.events()),
    collect(watcher.follow()),
  ]);
  const log = await table.log();
  assert.deepEqual(events, log.events);
  assert.deepEqual(
    moments.map(({ event, game }) => [event, game.version]),
    log.events.map((event) => [event, event.version]),
  );
  const own = ({ type, seat }) => type === "dice_rolled" && table.seats.includes(seat);
  assert.equal(events.filter(own).length, rolls);
  assert.deepEqual(await client.replayLog(log), { game: table.game, dice_verified: true });
  assert.deepEqual(watcher.game, table.game);
}
