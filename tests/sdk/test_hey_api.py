"""The one generated client that can stream yields typed events while a game is being played."""

import subprocess

import pytest

from tests.sdk.checkout import Checkout, need_node

pytestmark = pytest.mark.toolchain

PROGRAM = """
import { client } from "./build/hey-api/client.gen";
import { createGame, resign, streamEvents } from "./build/hey-api/index";

client.setConfig({ baseUrl: "URL", throwOnError: true });
const players = ["Ada", "Bob"].map((name) => ({ kind: "human" as const, name }));
const { data } = await createGame({ body: { players }, throwOnError: true });
const path = { game_id: data.game.id };
for await (const event of (await streamEvents({ path })).stream) {
  if (!event) continue;
  if (event.type === "turn_started") await resign({ path, auth: data.tokens[event.seat].token });
  if (event.type === "game_finished") console.log(event.winner);
  // @ts-expect-error: a bank has no faces.
  if (event.type === "turn_banked") console.log(event.faces);
}
"""
COMMANDS = """
node_modules/.bin/tsc watch.ts --noEmit --strict --skipLibCheck --target es2022 --module preserve
node_modules/.bin/esbuild watch.ts --bundle --format=esm | node --input-type=module
"""


def test_the_stream_is_typed_as_events(server, tmp_path):
    need_node()
    Checkout(tmp_path).run("hey-api.js")
    (tmp_path / "watch.ts").write_text(PROGRAM.replace("URL", server.url))
    done = subprocess.run(
        ["sh", "-ec", COMMANDS], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.stdout, done.returncode) == ("1\n", 0), done.stderr
