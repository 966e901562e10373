// Plays a game against the AI through the generated SDK: play.js [URL]

import createClient from "openapi-fetch";
import type { components, paths } from "../../build/sdk-typescript/greed.js";

type Schemas = components["schemas"];
type Reply<T> = { data?: T; error?: Schemas["Problem"]; response: Response };

// This is all that the program needs from @types/node.
declare const process: { argv: string[] };

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";
const api = createClient<paths>({ baseUrl });

/**
 * Returns the reply. Retries after a lost reply, a 429 or a 5xx, since those may pass. That is safe
 * because a request that is sent twice with the same idempotency key acts only once.
 */
async function call<T>(send: () => Promise<Reply<T>>): Promise<T> {
  const pauses = [0.5, 2, 10, 60];
  while (true) {
    const reply = await send().catch((error) => {
      if (error instanceof TypeError) return null; // This is how fetch reports a network error.
      throw error;
    });
    if (reply?.data) return reply.data;
    const failure = reply ? describe(reply) : `${baseUrl} did not answer.`;
    const mayPass = !reply || reply.response.status === 429 || reply.response.status >= 500;
    const pause = pauses.shift();
    if (!mayPass || !pause) throw new Error(failure);
    console.error(`Trying again in ${pause} s. ${failure}`);
    await new Promise((resume) => setTimeout(resume, pause * 1000));
  }
}

/** An error from the service is a problem with a `code`. One from a proxy may be anything. */
function describe({ error, response }: Reply<unknown>) {
  if (error?.code) return `${error.code}: ${error.detail}`;
  return `${response.url} answered ${response.status} ${response.statusText}.`;
}

function tell(event: Schemas["Event"], names: (string | null)[]) {
  switch (event.type) {
    case "dice_rolled":
      return console.log(`${names[event.seat]} rolls ${event.faces.join(" ")}`);
    case "turn_banked":
      return console.log(`${names[event.seat]} banks ${event.points} and has ${event.score}`);
    case "greeded_out":
      return console.log(`${names[event.seat]} greeds out and loses ${event.points_lost}`);
    case "game_finished": {
      const winner = event.winner === null ? "Nobody" : names[event.winner];
      return console.log(`${winner} wins: ${event.reason}`);
    }
  }
}

/** Sets aside the dice that score most, and banks once the turn has 300 points. */
async function move(token: string, game_id: string, turn: Schemas["Turn"]) {
  const best = turn.options.at(0);
  const action = best?.can_bank && turn.points + best.points >= 300 ? "bank" : "roll";
  const request = {
    params: { path: { game_id }, header: { "Idempotency-Key": crypto.randomUUID() } },
    headers: { Authorization: `Bearer ${token}` },
    body: { set_aside: best?.positions },
  };
  await call(() => api.POST(`/v1/games/{game_id}/${action}`, request));
}

const header = { "Idempotency-Key": crypto.randomUUID() };
const players: Schemas["PlayerRequest"][] = [{ kind: "human", name: "Ada" }, { kind: "ai" }];
const created = await call(() => api.POST("/v1/games", { params: { header }, body: { players } }));
const [seat] = created.tokens;
let { game } = created;
const path = { game_id: game.id };
const names = game.players.map((player) => player.name);
console.log(`Game ${game.id} against the ${game.players[1].level} AI`);

let told = 0;
while (game.status !== "finished") {
  if (game.turn?.seat === seat.seat) await move(seat.token, game.id, game.turn);
  game = await call(() =>
    api.GET("/v1/games/{game_id}", { params: { path, query: { wait: 30 } } }),
  );
  while (told < game.version) {
    const params = { path, query: { after: told } };
    const page = await call(() => api.GET("/v1/games/{game_id}/events", { params }));
    for (const event of page.events) tell(event, names);
    told = page.next_after;
  }
}
