"""The Python client, against a real service."""

import json
import pickle
import random
import shutil
import signal
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from rich.pretty import pretty_repr

from greed import ApiError, Client, HouseRules, SeededGame, Table, legal_moves, replay, wire
from tests.docs.pages import Page
from tests.sdk.relay import from_a_later_release, relay
from tests.support.client import ADA, AI, BOB, OPEN
from tests.support.processes import Server, free_port
from tests.support.sample_logs import sample_logs
from tests.support.spec import SPEC

BUSY = {"code": "store_unavailable", "detail": "Redis is away."}


@pytest.fixture
def client(server):
    with Client(server.url) as connected:
        yield connected


def unchanged(reply):
    return reply.status_code, reply.json() if reply.content else None


def cautious(position):
    return legal_moves(position)[0]


def code_of(call, *arguments, **keywords):
    with pytest.raises(ApiError) as refused:
        call(*arguments, **keywords)
    return refused.value.code


def play_and_watch(client, players, policy=cautious):
    """Play a game while two iterators follow it, and check both against its audited log."""
    table = client.create_game(players=players)
    with ThreadPoolExecutor() as pool:
        events = pool.submit(list, client.events(table.id))
        moments = pool.submit(list, client.follow(table.id))
        game = table.play(policy)
    replayed = list(replay(table.log()))
    assert game.status == "finished"
    assert replayed[-1][1] == game
    assert moments.result() == replayed
    assert events.result() == [event for event, _ in replayed]


def test_the_manuals_example_plays_a_game(server, tmp_path):
    page = Page("docs/reference/clients.md").section("Python")
    assert page.run(tmp_path, server.url, script="python play.py").count("turn_banked [") > 5


@pytest.mark.processes
def test_the_client_loads_neither_flask_nor_redis_nor_numpy():
    program = """import sys
from greed import ApiError, Client, Table, replay
import greed.ai.bots, greed.client.policies
print(*{"flask", "marshmallow", "numpy", "redis", "rq"} & sys.modules.keys())"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"


def test_it_has_a_method_for_every_operation():
    renamed = {"joinGame": "join", "streamEvents": "events", "recordTurn": "record"}
    renamed["correctTurn"] = "correct"
    methods = {name.replace("_", "") for name in [*dir(Client), *dir(Table)]}
    names = [
        operation["operationId"]
        for path, operations in SPEC["paths"].items()
        for method, operation in operations.items()
        if path.startswith("/v1") and method != "parameters"
    ]
    assert [name for name in names if renamed.get(name, name).lower() not in methods] == []


def test_replay_takes_a_log_in_any_form_and_names_the_first_wrong_event():
    for log in sample_logs():
        log = json.loads(json.dumps(log))
        replayed = list(replay(log))
        assert [wire.to_json(event) for event, _ in replayed] == log["events"]
        assert [game.version for _, game in replayed] == [*range(1, len(replayed) + 1)]
        text = json.dumps(log, indent=2)
        for same in (text, text.encode("utf-8-sig"), wire.from_json(log, wire.Log)):
            assert list(replay(same)) == replayed
    bank = next(event for event in log["events"] if event["type"] == "turn_banked")
    bank["score"] += 50
    with pytest.raises(ApiError, match="invalid_log") as refused:
        replay(log)
    assert pickle.loads(pickle.dumps(refused.value)).version == bank["version"]
    assert code_of(replay, "log.json") == "invalid_log"


def test_whole_games_are_played_through_a_proxy_that_drops_a_tenth_of_the_replies(server):
    chance, dropped = random.Random(1), []

    def drop_a_tenth(reply):
        return dropped.append(reply.request.method) if chance.random() < 0.1 else unchanged(reply)

    with relay(server.url, drop_a_tenth) as url, Client(url) as client:
        client.key = client.create_account(name="Ada").key
        for players in ([ADA, AI], [ADA, {**BOB, "ref": "b"}]):
            play_and_watch(client, players)
        numbers, finished = [], 0
        for notice in client.notices():
            numbers.append(notice.number)
            if (finished := finished + (notice.type == "game_finished")) == 3:
                break
        assert numbers == [*range(1, len(numbers) + 1)]
        assert len(list(client.account_games(limit=1))) == 2
    assert min(dropped.count("POST"), dropped.count("GET")) >= 3


@pytest.mark.processes
def test_a_game_goes_on_through_restarts(tmp_path):
    port, moves, retries = free_port(), [], []
    servers = [Server(tmp_path, "--port", port)]

    def restarting(position):
        moves.append(position)
        if len(moves) in (3, 9):
            servers[-1].stop(signal.SIGTERM)
            pool.submit(lambda: servers.append(Server(tmp_path, "--port", port)))
        return cautious(position)

    try:
        with (
            ThreadPoolExecutor() as pool,
            Client(servers[0].url, on_retry=retries.append) as client,
        ):
            play_and_watch(client, [ADA, AI], restarting)
    finally:
        servers[-1].stop()
    assert len(servers) == 3
    assert "unreachable" in {error.code for error in retries}


@pytest.mark.processes
def test_an_iterator_notices_a_log_that_a_restore_has_rewound(tmp_path):
    port, data, backup = free_port(), tmp_path / "data", tmp_path / "backup"
    with Client(f"http://127.0.0.1:{port}") as client, ThreadPoolExecutor() as pool:
        with Server(tmp_path, "--port", port):
            table = client.create_game(players=[ADA, BOB], real_dice=True)
        shutil.copytree(data, backup, symlinks=True)
        with Server(tmp_path, "--port", port):
            version = table.record(100).version
            waiting, slow = table.events(), table.events()
            for events in (waiting, slow):
                assert len(list(islice(events, version))) == version
            waited = pool.submit(code_of, next, waiting)
        shutil.rmtree(data)
        backup.rename(data)
        with Server(tmp_path, "--port", port):
            assert waited.result() == "log_rewound"
            # The log grows past the slow iterator again, but with other events.
            assert code_of(table.record, 200) == "stale_version"
            table.record(200)
            assert [player.score for player in table.record(300).players] == [200, 300]
            assert code_of(next, slow) == "log_rewound"


def test_a_change_keeps_its_key_and_waits_as_long_as_it_is_told(server):
    failures = [None, (502, "<p>Down"), (503, BUSY), (429, BUSY, {"Retry-After": "2"})]
    attempts = []

    def fail(reply):
        attempts.append((reply.request.headers["Idempotency-Key"], time.monotonic()))
        return failures.pop(0) if failures else unchanged(reply)

    with relay(server.url, fail) as url, Client(url) as client:
        client.create_game(players=[ADA, BOB])
    keys, times = zip(*attempts, strict=True)
    assert (len(keys), len(set(keys))) == (5, 1)
    assert times[-1] - times[-2] >= 2


def test_retries_are_bounded_and_a_repeated_call_acts_once(server):
    games, failing = [], [True]

    def fail(reply):
        games.append(reply.json()["game"]["id"])
        return (503, BUSY) if failing else unchanged(reply)

    with relay(server.url, fail) as url, Client(url, retry_seconds=0.5) as client:
        assert code_of(client.create_game, players=[ADA, BOB]) == "store_unavailable"
        failing.clear()
        repeated, another = (client.create_game(players=[ADA, BOB]) for _ in range(2))
    assert set(games[:-1]) == {repeated.id} != {another.id}


def test_a_wrong_url_fails_at_once_and_says_so(server):
    def call(url):
        with Client(url, retry_seconds=3600, on_retry=pytest.fail) as client:
            return client.get_rules()

    closed = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(ApiError, match=r"Nothing answered at .* Check the URL"):
        call(closed)
    assert code_of(list, Client(closed).events("id")) == "unreachable"
    replies = {"page": (200, "<p>Hi"), "missing": (404, "<p>No"), "moved": (301, "<p>Gone")}
    replies["other"] = (200, {"hello": "world"})
    with relay(server.url, lambda reply: replies[reply.url.path.split("/")[1]]) as url:
        for path in replies:
            with pytest.raises(ApiError, match=r"unexpected_reply.*Check the URL"):
                call(f"{url}/{path}")
    for bad in (
        "localhost:8000",
        "",
        None,
        "http://127.0.0.1:port",
        "http://ada:hunter2@127.0.0.1",
    ):
        with pytest.raises(ApiError, match="invalid_url") as refused:
            Client(bad)
        assert "hunter2" not in str(refused.value)
    for ending in ("/", "/v1", "/v1/", "/#new"):
        assert call(server.url + ending).faces


def test_events_and_fields_from_a_newer_service_pass_through(server):
    def newer(reply):
        return reply.status_code, from_a_later_release(reply.json())

    with relay(server.url, newer) as url, Client(url) as client:
        table = client.create_game(players=[ADA, AI], rules={"target": 500})
        game = table.play(cautious)
        assert (game.sparkle, game.reason) == ({"level": 11}, "sudden_death")
        events = list(table.events())
        assert "dice_polished" in {event.type for event in events}
        assert len(events) == game.version
        assert list(table.events(len(events))) == []


def test_no_credential_appears_in_a_repr_or_an_error(client):
    issued = client.create_account(name="Ada")
    client.key = issued.key
    table = client.create_game(players=[ADA, OPEN])
    things = [client, table, table.tokens, issued]
    shown = repr(things) + pretty_repr(things)
    calls = [table.roll, lambda: client.get_account(token=f"{issued.key}\nx")]
    for call in [*calls, lambda: client.table("x")]:
        with pytest.raises(ApiError) as refused:
            call()
        shown += repr(refused.value) + "".join(traceback.format_exception(refused.value))
    for secret in (issued.key, table.tokens[0].token, table.invite):
        assert secret not in shown
    assert client.get_account(token=f"{issued.key}\r\n").name == "Ada"


def test_a_table_finds_its_seats_and_moves_only_on_what_it_has_seen(client, server):
    with Client(server.url, client.create_account(name="Ada").key) as ada:
        created = ada.create_game(players=[ADA, OPEN])
        [bobs] = client.join(created.id, name="Bob", invite=created.invite).tokens
        hers, stale = ada.table(created.id), ada.table(created.id)
        his, watcher = client.table(created.id, bobs.token), client.table(created.id)
        assert (hers.seats, his.seats, watcher.seats) == ((0,), (1,), ())
        assert code_of(client.table, created.id, "seat_wrong") == "token_invalid"
        assert code_of(watcher.roll) == "token_required"
        with pytest.raises(ApiError) as refused:
            hers.roll(nonce=3)
        assert (refused.value.status, list(refused.value.errors)) == (422, ["nonce"])

        version = hers.roll().version
        assert code_of(stale.roll) == "stale_version"
        assert stale.game.version == version
        assert his.resign().winner == 0
        assert not watcher.wait_for_turn()
        assert hers.review().game_id == created.id
        again, _ = his.rematch(), hers.rematch()
        assert (again.wait_for_turn(), again.seats) == (True, (0,))

        ada.replace_key()
        ada.delete_account()
        assert code_of(ada.get_account) == "token_invalid"


def test_deleting_an_account_survives_a_lost_reply_but_never_hides_a_wrong_key(server):
    first_replies = [(429, {"code": "rate_limited", "detail": "Slow down."}), None]

    def change(reply):
        is_first = reply.request.method == "DELETE" and next(attempts) % 2 == 0
        return first_replies.pop() if is_first else unchanged(reply)

    attempts = count()
    with relay(server.url, change) as url, Client(url) as ada:
        ada.key = ada.create_account(name="Ada").key
        ada.delete_account()
        assert code_of(ada.delete_account) == "token_invalid"
    assert not first_replies


def test_the_service_replays_a_log_with_its_states(client):
    log = sample_logs()[0]
    states = client.replay_log(log, states=True, after=2, retry_seconds=1).states
    assert list(states) == [game for _, game in replay(log)][2:]


def test_a_tables_move_may_have_its_own_token(client):
    created = client.create_game(players=[ADA, BOB], real_dice=True)
    watched = client.table(created.id)
    assert watched.record(300, token=created.tokens[0].token).players[0].score == 300


def test_one_table_keeps_the_score_for_several_people(client):
    created = client.create_game(players=[ADA, BOB], real_dice=True)
    table = client.table(created.id, created.tokens)
    assert code_of(table.resign) == "invalid_request"
    table.record(100)
    table.roll(numbers=[1, 1, 2, 3, 4, 4])
    table.set_aside([0, 1])
    table.bank()
    table.correct(turn=1, points=150)
    table.record(300)
    assert [player.score for player in table.undo().players] == [150, 200]


def test_a_host_rules_on_a_finished_game(client):
    client.key = client.create_account(name="Ada").key
    table = client.create_game(players=[ADA, {**BOB, "ref": "b"}], real_dice=True)
    table.record(6000)
    assert table.record(650).winner == 0
    assert client.set_ruling(table.id, winner=1) == client.get_ruling(table.id)
    client.delete_ruling(table.id)
    assert code_of(client.get_ruling, table.id) == "not_found"


def test_a_move_may_answer_an_event(client):
    created = client.create_game(players=[ADA, BOB], real_dice=True, rules={"target": 500})
    table = client.table(created.id, created.tokens[:1])
    for event in table.events():
        if event.type == "turn_started":
            (table if event.seat == 0 else client.table(created.id, created.tokens)).record(300)
    assert not table.wait_for_turn()
    assert [player.score for player in table.game.players] == [600, 600]


@pytest.mark.parametrize("seed", range(4))
def test_a_policy_sees_the_positions_that_it_would_in_the_arena(client, seed):
    rules = HouseRules(target=1000, carry_over=seed % 2 == 0, greed_out_penalty=100 * seed)
    seen, chance = [], random.Random(seed)

    def policy(position):
        seen.append((position, chance.choice(legal_moves(position))))
        return seen[-1][1]

    players = [ADA, BOB, {"kind": "human", "name": "Cy"}]
    game = client.create_game(players=players, rules=rules, seed=str(seed)).play(policy)
    offline = SeededGame(seed, seats=3, rules=rules)
    for position, move in seen:
        assert position == offline.position
        offline.play(move)
    assert (offline.position, offline.winner) == (None, game.winner)
