"""What one client can do to a node within the default limits.

Each load stores the games that it needs, and returns a function that sends requests until its
process is killed. Its docstring is its caption in the report.
"""

import json
import resource
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from threading import Thread
from typing import Any

from benchmarks.rig import Rig
from benchmarks.scripts import NEVER, script
from greed.games.credentials import GameSecrets
from greed.rules.actions import Bank, Create, NewPlayer, Play, Roll
from greed.rules.decide import create, decide
from greed.rules.dice import SecretDice
from greed.rules.scoring import options

RunLoad = Callable[[], None]

LEAD_SECONDS = 5  # From when a load is ready until it starts.

_ADDRESS = "127.0.0.2"
_EIGHT = tuple(NewPlayer("human", f"Player {seat}") for seat in range(8))


class Caller:
    def __init__(self, port: int, address: str = _ADDRESS) -> None:
        self._http = HTTPConnection("127.0.0.1", port, 90, (address, 0))

    def send(self, path: str, body: bytes | None = None, token: str = "") -> tuple[int, bytes]:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        try:
            self._http.request("POST" if body else "GET", path, body, headers)
            reply = self._http.getresponse()
            return reply.status, reply.read()
        except (OSError, HTTPException):
            self._http.close()
            raise

    def call(self, path: str, body: object = None, token: str = "") -> Any:
        status, reply = self.send(path, None if body is None else json.dumps(body).encode(), token)
        assert status < 300, reply
        return json.loads(reply)


def unknown_fields(rig: Rig) -> RunLoad:
    """64 KB bodies of 7,000 unknown fields, on four connections"""
    body = b"{%b}" % b",".join(b'"%d":0' % n for n in range(7000))
    return lambda: _repeat(rig, ["/v1/score"], 12_000, body)


def huge_replay(rig: Rig) -> RunLoad:
    """20 MB replays of 1.85 million keys"""
    body = b"{%b}" % b",".join(b'"%x":0' % n for n in range(1_850_000))
    return lambda: _repeat(rig, ["/v1/replays"], 30, body)


def junk_replay(rig: Rig) -> RunLoad:
    """replays of 999,000 keys, which is just few enough to be parsed"""
    body = b"{%b}" % b",".join(b'"%x":0' % n for n in range(999_000))
    return lambda: _repeat(rig, ["/v1/replays"], 30, body)


def long_replay(rig: Rig) -> RunLoad:
    """replays of a legal log of 19,000 events"""
    _, log = Caller(rig.port).send(f"/v1/games/{_long_game(rig)}/log")
    return lambda: _repeat(rig, ["/v1/replays"], 30, log)


def trickled_uploads(rig: Rig) -> RunLoad:
    """30 replay uploads that send 19 MB, then a byte every 5 s"""
    head = b"POST /v1/replays HTTP/1.1\r\nHost: bench\r\nContent-Length: 20000000\r\n\r\n"
    start = head + b" " * 19_000_000

    def upload() -> None:
        with suppress(OSError), _connect(rig, start) as connection:
            while True:
                time.sleep(5)
                connection.sendall(b" ")

    return lambda: _together(30, upload)


def idle_connections(rig: Rig) -> RunLoad:
    """10,000 idle connections, opened at 2,000 a second"""
    return lambda: _leave_open(rig, b"", 10_000, 2000)


def event_pages(rig: Rig) -> RunLoad:
    """/events pages of 1,000, asked for at 183 a second"""
    path = f"/v1/games/{_long_game(rig)}/events"
    return lambda: _repeat(rig, [path], 183 * 60)


def whole_logs(rig: Rig) -> RunLoad:
    """logs of 19,000 events, asked for 300 times a minute"""
    path = f"/v1/games/{_long_game(rig)}/log"
    return lambda: _repeat(rig, [path], 300)


def past_versions(rig: Rig) -> RunLoad:
    """past versions of a game of 19,000 events, asked for 300 times a minute"""
    path = f"/v1/games/{_long_game(rig)}"
    return lambda: _repeat(rig, [f"{path}?version={n}" for n in range(18_999, 0, -250)], 300)


def advice(rig: Rig) -> RunLoad:
    """advice for eight seats under rules that no table solves, 300 times a minute"""
    rules = {"preset": "farkle", "target": 20_000}
    position = {"scores": list(range(500, 4500, 500)), "seat": 0, "dice_left": 6, "rules": rules}
    Caller(rig.port).call("/v1/advice", position)  # Fails if the position would be refused.
    bodies = [
        json.dumps(position | {"scores": [50 * n, *position["scores"][1:]]}).encode()
        for n in range(20, 300)
    ]
    return lambda: _repeat(rig, ["/v1/advice"], 300, *bodies)


def unread_replies(rig: Rig) -> RunLoad:
    """290 logs of 19,000 events, left unread"""
    request = f"GET /v1/games/{_long_game(rig)}/log HTTP/1.1\r\nHost: bench\r\n\r\n".encode()
    return lambda: _leave_open(rig, request, 290, 100)


def reviews(rig: Rig) -> RunLoad:
    """60 reviews of eight-seat games"""
    paths = [f"/v1/games/{finished_game(rig, _EIGHT)}/review" for _ in range(60)]
    return lambda: _repeat(rig, paths, 290, at_once=60)


def ai_seats(rig: Rig) -> RunLoad:
    """60 games against seven optimal AIs each, played as fast as they go"""
    players = [{"kind": "human", "name": "Ada"}, *[{"kind": "ai", "level": "optimal"}] * 7]

    def play() -> None:
        caller = Caller(rig.port)
        created = caller.call("/v1/games", {"players": players})
        path, token = f"/v1/games/{created['game']['id']}", created["tokens"][0]["token"]
        while turn := caller.call(f"{path}?wait=30")["turn"]:
            if turn["options"]:
                caller.call(f"{path}/bank", {"set_aside": turn["options"][0]["positions"]}, token)
            elif turn["seat"] == 0:
                caller.call(f"{path}/roll", {}, token)

    return lambda: _together(60, play)


def clocks(rig: Rig) -> RunLoad:
    """2,000 clocks expiring together"""
    store, setup, began = rig.store(), Create(_EIGHT[:2], turn_seconds=12), time.time()
    for _ in range(2000):
        dice = SecretDice(secrets.token_bytes(32))
        game, entries = create(secrets.token_hex(16), setup, dice, int(began * 1000))
        store.append(game.id, None, entries, GameSecrets(dice.reveal(), None, {}))
    time.sleep(max(0, began + 11 - LEAD_SECONDS - time.time()))
    return lambda: None


PROXIED_LOADS = (trickled_uploads, idle_connections, unread_replies)
LOADS = (
    unknown_fields,
    huge_replay,
    junk_replay,
    long_replay,
    event_pages,
    whole_logs,
    past_versions,
    advice,
    reviews,
    ai_seats,
    clocks,
    *PROXIED_LOADS,
)


def finished_game(rig: Rig, players: tuple[NewPlayer, ...] = _EIGHT[:2]) -> str:
    dice, now = SecretDice(secrets.token_bytes(32)), int(time.time() * 1000)
    game, entries = create(secrets.token_hex(16), Create(players), dice, now)
    while turn := game.turn:
        move = (
            Play(turn.seat, Bank(options(turn.roll)[0].positions))
            if turn.roll
            else Play(turn.seat, Roll())
        )
        game, more = decide(game, move, dice, now)
        entries += more
    rig.store().append(game.id, None, entries, GameSecrets(dice.reveal(), None, {}))
    return game.id


def _long_game(rig: Rig) -> str:
    return script(rig.store(), bank_at=NEVER, skip_to=19_000, moves=0).game_id


def _repeat(rig: Rig, paths: list[str], per_minute: int, *bodies: bytes, at_once: int = 4) -> None:
    """Send `at_once` requests with no pause, then `per_minute` each minute, on four connections."""
    numbered, began = enumerate(cycle(paths), 1 - at_once), time.monotonic()

    def ask() -> None:
        caller = Caller(rig.port)
        for number, path in numbered:
            time.sleep(max(0, began + number * 60 / per_minute - time.monotonic()))
            with suppress(OSError, HTTPException):
                caller.send(path, bodies[number % len(bodies)] if bodies else None)

    _together(4, ask)


def _leave_open(rig: Rig, request: bytes, count: int, per_second: int) -> None:
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, count + 100), most))
    kept = []
    for _ in range(count):
        with suppress(ConnectionError):  # The proxy resets the connections over its cap.
            kept.append(_connect(rig, request))
        time.sleep(1 / per_second)
    time.sleep(60)


def _connect(rig: Rig, request: bytes) -> socket.socket:
    connection = socket.create_connection(("127.0.0.1", rig.port), None, (_ADDRESS, 0))
    connection.sendall(request)
    return connection


def _together(count: int, work: RunLoad) -> None:
    threads = [Thread(target=work) for _ in range(count)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
