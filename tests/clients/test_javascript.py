"""The JavaScript client, installed from `npm pack` and run by Node against a real service."""

import json
import random
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from tests.docs.pages import Page
from tests.sdk.checkout import need_node
from tests.sdk.relay import from_a_later_release, relay
from tests.support.processes import ROOT, Server, free_port

pytestmark = pytest.mark.toolchain
IMPORTS = """import { ADA, ApiError, assert, BOB, Client, collect, pause, play, playAndWatch, url }
  from "./player.js";"""
BUSY = {"code": "store_unavailable", "detail": "Redis is away."}


class Node:
    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def start(self, program, url):
        """Yield the running program. It must have succeeded by the end of the block."""
        (self.folder / "main.js").write_text(IMPORTS + program)
        with subprocess.Popen(
            ["node", "main.js", url],
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            try:
                yield process
                output, _ = process.communicate(timeout=180)
                assert process.returncode == 0, output
            finally:
                process.kill()

    def run(self, program, url):
        with self.start(program, url):
            pass


@contextmanager
def paused(process):
    """Wait until the program calls `pause`, and let it go on at the end of the block."""
    line = process.stdout.readline()
    assert line == "paused\n", line + process.stdout.read()
    yield
    print(file=process.stdin, flush=True)


def unchanged(reply):
    return reply.status_code, reply.json() if reply.content else None


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    need_node()
    folder = tmp_path_factory.mktemp("javascript")
    shutil.copytree(Path(__file__).parent / "javascript", folder, dirs_exist_ok=True)
    (folder / "package.json").write_text('{"type": "module"}')
    pack = ["npm", "pack", "--silent", "./clients/javascript", "--pack-destination", folder]
    subprocess.run(pack, cwd=ROOT, check=True)
    install = ["npm", "install", "--offline", "--silent", *folder.glob("*.tgz")]
    subprocess.run(install, cwd=folder, check=True)
    return Node(folder)


def test_the_package_has_no_dependency_and_its_types_narrow_an_event(node):
    installed = [path.name for path in (node.folder / "node_modules").glob("[!.]*")]
    assert installed == ["greed-client"]
    options = ["--noEmit", "--strict", "--module", "nodenext", "typed.ts"]
    subprocess.run([ROOT / "node_modules/.bin/tsc", *options], cwd=node.folder, check=True)


def test_the_manuals_example_plays_a_game(node, server):
    page = Page("docs/reference/clients.md").section("JavaScript")
    assert page.run(node.folder, server.url, script="node play.js").count("]\n") > 5


def test_it_has_a_method_for_every_operation(node, api):
    spec = api.get("/openapi.json").json()["paths"]
    names = {
        operation["operationId"]
        for path, methods in spec.items()
        for method, operation in methods.items()
        if path.startswith("/v1") and method != "parameters"
    }
    renamed = {"joinGame": "join", "streamEvents": "events", "recordTurn": "record"}
    renamed["correctTurn"] = "correct"
    program = f"""
      const client = new Client(url);
      const table = await client.createGame({{ players: [ADA, BOB] }});
      const names = {json.dumps([renamed.get(name, name) for name in names])};
      assert.deepEqual(names.filter((name) => !(name in client || name in table)), []);"""
    node.run(program, str(api.base_url))


def test_whole_games_are_played_through_a_proxy_that_drops_a_tenth_of_the_replies(node, server):
    chance, dropped = random.Random(1), []

    def drop_a_tenth(reply):
        if chance.random() < 0.1:
            return dropped.append(reply.request.method)
        return unchanged(reply)

    program = """
      const client = new Client(url);
      client.key = (await client.createAccount({ name: "Ada" })).key;
      const tables = [[ADA, { kind: "ai" }], [ADA, { kind: "ai" }], [ADA, { ...BOB, ref: "b" }]];
      await Promise.all(tables.map((players) => playAndWatch(client, { players })));
      const notices = [];
      for await (const notice of client.notices()) {
        notices.push(notice);
        if (notices.filter(({ type }) => type === "game_finished").length === 4) break;
      }
      assert.deepEqual(notices.map(({ number }) => number), notices.map((_, index) => index + 1));
      assert.equal((await client.listAccountGames()).games.length, 3);"""
    with relay(server.url, drop_a_tenth) as url:
        node.run(program, url)
    assert dropped.count("POST") >= 3
    assert dropped.count("GET") >= 3


def test_a_game_goes_on_through_restarts(node, tmp_path):
    program = """
      const client = new Client(url);
      const statuses = [];
      client.addEventListener("status", () => statuses.push(client.reconnecting));
      let moves = 0;
      const players = [ADA, BOB];
      await playAndWatch(client, { players }, () => [5, 15].includes(++moves) && pause());
      assert.deepEqual([statuses[0], statuses.at(-1)], [true, false]);"""
    port = free_port()
    server = Server(tmp_path, "--port", port)
    try:
        with node.start(program, server.url) as process:
            for _ in range(2):
                with paused(process):
                    server.stop(signal.SIGTERM)
                server = Server(tmp_path, "--port", port)
    finally:
        server.stop()


def test_an_iterator_notices_a_log_that_a_restore_has_rewound(node, tmp_path):
    program = """
      const client = new Client(url);
      const table = await client.createGame({ players: [ADA, BOB], real_dice: true });
      await pause();
      const { version } = await table.record({ points: 100 });
      const waiting = assert.rejects(collect(table.events()), { code: "log_rewound" });
      const slow = table.events();
      while ((await slow.next()).value.version < version);
      await pause();
      await waiting;

      // The log grows past the slow iterator again, but with other events.
      await assert.rejects(table.record({ points: 200 }), { code: "stale_version" });
      await table.record({ points: 200 });
      const { players } = await table.record({ points: 300 });
      assert.deepEqual(players.map(({ score }) => score), [200, 300]);
      await assert.rejects(slow.next(), { code: "log_rewound" });"""
    port, data, backup = free_port(), tmp_path / "data", tmp_path / "backup"
    server = Server(tmp_path, "--port", port)
    try:
        with node.start(program, server.url) as process:
            with paused(process):
                server.stop()
                shutil.copytree(data, backup, symlinks=True)
            server = Server(tmp_path, "--port", port)
            with paused(process):
                server.stop()
                shutil.rmtree(data)
                backup.rename(data)
            server = Server(tmp_path, "--port", port)
    finally:
        server.stop()


def test_a_change_keeps_its_key_and_waits_as_long_as_it_is_told(node, server):
    failures = [None, (502, "<p>Down"), (503, BUSY), (429, BUSY, {"Retry-After": "2"})]
    attempts = []

    def fail(reply):
        attempts.append((reply.request.headers["Idempotency-Key"], time.monotonic()))
        return failures.pop(0) if failures else unchanged(reply)

    with relay(server.url, fail) as url:
        node.run("await new Client(url).createGame({ players: [ADA, BOB] });", url)
    keys, times = zip(*attempts, strict=True)
    assert (len(keys), len(set(keys))) == (5, 1)
    assert times[-1] - times[-2] >= 2


def test_retries_are_bounded_and_a_repeated_call_acts_once(node, server):
    games, failing = [], [True]

    def fail(reply):
        games.append(reply.json()["game"]["id"])
        return (503, BUSY) if failing else unchanged(reply)

    program = """
      const client = new Client(url, { retrySeconds: 0.5 });
      const create = () => client.createGame({ players: [ADA, BOB] });
      await assert.rejects(create(), { status: 503, code: "store_unavailable" });
      await pause();
      await Promise.all([create(), create()]);"""
    with relay(server.url, fail) as url, node.start(program, url) as process, paused(process):
        failing.clear()
    assert len(games) > 3
    assert len(set(games)) == 2


def test_a_wrong_url_fails_at_once_and_says_so(node, server):
    program = f"""
      const call = (url) => new Client(url, {{ retrySeconds: Infinity }}).getRules();
      const closed = "http://127.0.0.1:{free_port()}";
      const nothing = {{ code: "unreachable", message: /Nothing answered at .* Check the URL/ }};
      await assert.rejects(call(closed), nothing);
      await assert.rejects(collect(new Client(closed).events("id")), nothing);
      for (const path of ["/page", "/missing", "/moved"]) {{
        await assert.rejects(call(url + path), {{ code: "unexpected_reply", message: /the URL/ }});
      }}
      for (const bad of ["localhost:8000", "", undefined, "http://ada:hunter2@127.0.0.1"]) {{
        const refused = ({{ code, stack }}) => code === "invalid_url" && !stack.includes("hunter2");
        assert.throws(() => new Client(bad), refused);
      }}
      for (const ending of ["/", "/v1", "/v1/"]) await call("{server.url}" + ending);"""
    replies = {"page": (200, "<p>Hi"), "missing": (404, "<p>No"), "moved": (301, "<p>Gone")}
    with relay(server.url, lambda reply: replies[reply.url.path.split("/")[1]]) as url:
        node.run(program, url)


def test_events_and_fields_from_a_newer_service_pass_through(node, server):
    program = """
      const table = await new Client(url).createGame({ players: [ADA, BOB] });
      assert.equal((await table.resign({ seat: 0 })).sparkle.level, 11);
      const events = await collect(table.events());
      assert.ok(events.some(({ type }) => type === "dice_polished"));
      assert.equal(events.length, table.game.version);
      assert.deepEqual(await collect(table.events(events.length)), []);"""
    with relay(server.url, lambda it: (it.status_code, from_a_later_release(it.json()))) as url:
        node.run(program, url)


def test_no_credential_appears_in_a_printed_object_or_an_error(node, server):
    program = """
      import { inspect } from "node:util";
      const { key } = await new Client(url).createAccount({ name: "Ada" });
      const client = new Client(url, { key });
      const table = await client.createGame({ players: [ADA, { kind: "open" }] });
      const [{ token }] = table.tokens;
      const calls = [table.roll(), client.getAccount({ token: `${key}\\nx` }), client.table("x")];
      const errors = await Promise.all(calls.map((call) => call.catch((error) => error)));
      assert.ok(errors.every((error) => error instanceof ApiError));
      const all = [client, table, errors];
      const shown = inspect(all, { depth: null }) + JSON.stringify(all);
      for (const secret of [key, token, table.invite]) assert.ok(!shown.includes(secret));
      assert.equal((await client.getAccount({ token: `${key}\\r\\n` })).name, "Ada");"""
    node.run(program, server.url)


def test_a_table_finds_its_seats_and_moves_only_on_what_it_has_seen(node, server):
    program = """
      const guest = new Client(url);
      const ada = new Client(url, { key: (await guest.createAccount({ name: "Ada" })).key });
      const { id, invite } = await ada.createGame({ players: [ADA, { kind: "open" }] });
      const [{ token }] = (await guest.join(id, { name: "Bob", invite })).tokens;
      const [hers, stale] = [await ada.table(id), await ada.table(id)];
      const [his, watcher] = [await guest.table(id, token), await guest.table(id)];
      assert.deepEqual([hers.seats, his.seats, watcher.seats], [[0], [1], []]);
      await assert.rejects(guest.table(id, "seat_wrong"), { code: "token_invalid" });
      await assert.rejects(watcher.roll(), { status: 401, code: "token_required" });
      await assert.rejects(hers.roll({ nonce: 3 }), ({ errors }) => "nonce" in errors);

      const { version } = await hers.roll();
      await assert.rejects(stale.roll(), { code: "stale_version", version });
      assert.equal(stale.game.version, version);
      assert.equal((await his.resign()).winner, 0);
      assert.equal(await watcher.waitForTurn(), false);
      assert.equal((await hers.review()).game_id, id);
      const [next] = [await his.rematch(), await hers.rematch()];
      assert.equal(await next.waitForTurn(), true);
      assert.deepEqual(next.seats, [0]);

      const both = await guest.createGame({ players: [ADA, BOB], real_dice: true });
      await assert.rejects(both.resign(), { message: /which `seat`/ });
      await both.record({ points: 100 });
      await both.record({ points: 200 });
      await both.correct({ turn: 1, points: 150 });
      await both.record({ points: 300 });
      assert.deepEqual((await both.undo()).players.map(({ score }) => score), [150, 200]);

      const players = [ADA, { ...BOB, ref: "b" }];
      const hosted = await ada.createGame({ players, real_dice: true });
      await hosted.resign({ seat: 1 });
      await ada.setRuling(hosted.id, { winner: 1 });
      assert.equal((await guest.getRuling(hosted.id)).winner, 1);
      await ada.deleteRuling(hosted.id);
      await assert.rejects(guest.getRuling(hosted.id), { code: "not_found" });

      await ada.replaceKey();
      assert.deepEqual((await hosted.rematch()).seats.sort(), [0, 1]);
      await ada.deleteAccount();
      await assert.rejects(ada.getAccount(), { code: "token_invalid" });"""
    node.run(program, server.url)


def test_deleting_an_account_survives_a_lost_reply_but_never_hides_a_wrong_key(node, server):
    first_replies = [(429, {"code": "rate_limited", "detail": "Slow down."}), None]

    def change(reply):
        is_first = reply.request.method == "DELETE" and next(attempts) % 2 == 0
        return first_replies.pop() if is_first else unchanged(reply)

    attempts = count()
    program = """
      const { key } = await new Client(url).createAccount({ name: "Ada" });
      const ada = new Client(url, { key });
      await ada.getAccount();
      await ada.deleteAccount();
      await assert.rejects(ada.deleteAccount(), { code: "token_invalid" });"""
    with relay(server.url, change) as url:
        node.run(program, url)
    assert not first_replies


def test_a_signal_stops_an_iterator_and_the_clock_is_the_servers(node, server):
    program = """
      const realNow = Date.now;
      Date.now = () => realNow() - 3600_000;
      const client = new Client(url);
      const table = await client.createGame({ players: [ADA, BOB] });
      assert.ok(Math.abs(client.serverNow() - realNow()) < 60_000);
      const signal = AbortSignal.timeout(300);
      await assert.rejects(collect(table.events(0, { signal })), { name: "TimeoutError" });"""
    node.run(program, server.url)
