"""Measures what accounts cost: the delay of a notice, moves by key, long lists and memory."""

import itertools
import json
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from statistics import quantiles
from typing import Any

from benchmarks.ai_turn import turn_samples
from benchmarks.load import play
from benchmarks.memory import drop_what_expires, used
from benchmarks.moves import GAMES
from benchmarks.rig import Rig, alternate, compared, greed_rig, ratio
from benchmarks.scripts import script
from greed.accounts.counting import UNCOUNTED
from greed.eventstore import catch_up
from greed.games.credentials import Caller
from greed.redis_link.urls import link_to
from greed.rules.actions import Create, NewPlayer, Resign
from greed.wiring import Service, offline_service
from tests.support.processes import eventually

_LIVE_GAMES = 1000
_SAMPLES = 40
_PAUSE_SECONDS = 0.01


class _Client:
    def __init__(self, rig: Rig, key: str) -> None:
        self._connection = HTTPConnection("127.0.0.1", rig.port)
        self._headers = {"Content-Type": "application/json", "Authorization": f"Bearer {key}"}

    def send(self, path: str, body: object = None) -> None:
        content = None if body is None else json.dumps(body).encode()
        self._connection.request("POST" if content else "GET", path, content, self._headers)

    def reply(self) -> Any:
        reply = self._connection.getresponse()
        assert reply.status < 300, reply.read()
        return json.load(reply)

    def __call__(self, path: str, body: object = None) -> Any:
        self.send(path, body)
        return self.reply()


def notices(rounds: int) -> Iterator[str]:
    """Measure the time from a bank until the next player's long poll returns its notice."""
    with greed_rig(durable=True, workers=1, rates="off") as rig:
        account, key = rig.service.accounts.create("Club", None)
        mover, listener = _Client(rig, key), _Client(rig, key)
        members = [{"kind": "human", "name": name, "ref": name} for name in ("Ann", "Ben")]
        games = [mover("/v1/games", {"players": members})["game"] for _ in range(_LIVE_GAMES)]
        rig.settle()
        waiting = itertools.cycle(games)

        def delay() -> float:
            while True:
                game = next(waiting)
                path, seat = f"/v1/games/{game['id']}", {"seat": game["turn"]["seat"]}
                game |= mover(f"{path}/roll", seat)["game"]
                if options := game["turn"]["options"]:
                    break
            time.sleep(5 * _PAUSE_SECONDS)  # Let the notices of earlier busts arrive first.
            after = rig.service.notices.page(account.id, None, 1).last
            listener.send(f"/v1/account/notices?after={after}&wait=30")
            time.sleep(_PAUSE_SECONDS)
            began = time.perf_counter()
            game |= mover(f"{path}/bank", {"set_aside": options[0]["positions"], **seat})["game"]
            page = listener.reply()
            while game["id"] not in [notice["game_id"] for notice in page["notices"]]:
                page = listener(f"/v1/account/notices?after={page['next_after']}&wait=30")
            return time.perf_counter() - began

        ours, turns = alternate(
            rounds,
            lambda: _p95_ms([delay() for _ in range(_SAMPLES)]),
            lambda: _p95_ms(turn_samples(rig)),
        )
    yield f"time from a bank to the opponent's notice, with {_LIVE_GAMES:,} live games on one key"
    yield f"  p95, against that of an AI turn: {compared(ours, turns)}; target 3x or less"


def keys(rounds: int) -> Iterator[str]:
    """Compare moves made with an account's key and with a seat's token.

    The games belong to the account in both cases, so only the credential differs.
    """
    with greed_rig(workers=0) as rig:
        store, service = rig.store(), offline_service(link_to(rig.redis.url))
        account, key = service.accounts.create("Club", None)

        def speed(keys: list[str] | None) -> float:
            scripts = [script(store, accounts=[account.id] * 2, keys=keys) for _ in range(GAMES)]
            return play(rig, scripts).moves_a_second

        by_key, by_token = alternate(rounds, lambda: speed([key] * 2), lambda: speed(None))
    yield "moves a second with an account's key, against a seat's token"
    yield f"  ratio {ratio(by_key, by_token)}; target 0.9x or more"


def pages(rounds: int) -> Iterator[str]:
    """Compare the time to read a page of a small account and of a large one.

    Each game has two new members, so the standings grow with the number of games too.
    """
    with greed_rig(rates="off") as rig:
        service = offline_service(link_to(rig.redis.url))
        few, many = (_Client(rig, _create_club(service, games)) for games in (100, 10_000))
        yield "time to read a page of an account with 10,000 games, against 100; target within 1.5x"
        for path in ("games", "games?status=finished&ref=a7", "notices?after=200", "standings"):

            def ms(client: _Client, path: str = path) -> float:
                began = time.perf_counter()
                for _ in range(_SAMPLES):
                    assert next(iter(client(f"/v1/account/{path}").values()))
                return 1000 * (time.perf_counter() - began) / _SAMPLES

            yield f"  {path}: {compared(*alternate(rounds, lambda: ms(many), lambda: ms(few)))}"


def account_memory(_rounds: int) -> Iterator[str]:
    """Measure the Redis memory that a finished game between two accounts keeps.

    Ten accounts play. Every pair has met before the measurement starts, so the standings gain no
    rows during it.
    """
    games = 300
    with greed_rig(workers=1) as rig:
        ids = [rig.service.accounts.create("Ada", None).account.id for _ in range(10)]
        pairs, store = itertools.cycle(itertools.combinations(ids, 2)), rig.store()

        def kept_after(count: int) -> int:
            play(rig, [script(store, accounts=list(next(pairs))) for _ in range(count)])
            link = rig.service.games_link
            eventually(lambda: not UNCOUNTED.count_overdue(link, 2**50), 600)
            drop_what_expires(rig)
            return used(rig)

        before = kept_after(90)
        each = (kept_after(games) - before) / games / 1000
    yield "Redis memory for a finished game of two accounts, without the keys that expire"
    yield f"  {each:.1f} KB; target 6 KB or less"


def _create_club(service: Service, games: int) -> str:
    """Create an account with this many finished games, and return its key."""
    account, key = service.accounts.create("Club", None)
    played = []
    for number in range(games):
        members = (NewPlayer("human", n, f"{n}{number}", account=account.id) for n in "ab")
        played.append(service.games.create(Create(tuple(members), host=account.id)).game.id)
        service.games.move(played[-1], Caller(account.id, seat=0), Resign())
    for consumer in service.outbox.consumers:
        catch_up(service.outbox, consumer)
    for game_id in played:
        service.counting.count(game_id)
    return key


def _p95_ms(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=20)[-1]
