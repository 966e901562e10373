"""Measures what accounts cost: notices, webhooks, moves by key, long lists and memory."""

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
from benchmarks.rig import Rig, alternate, compared, greed_rig, ratio, scratch_redis
from benchmarks.scripts import script
from greed.accounts.keys import account_keys
from greed.accounts.results.service import UNCOUNTED
from greed.eventstore import catch_up
from greed.games.commands import MoveRequest
from greed.games.credentials import Caller
from greed.redis_link.urls import link_to
from greed.rules.actions import Create, NewPlayer, Resign
from greed.wiring import Service, offline_service
from tests.support.processes import eventually
from tests.support.receiver import SECRET, Receiver, hang

_LIVE_GAMES = 1000
_COUNTED_GAMES = 500
_HANGING = 200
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


class _Club:
    """An account with many live games between two of its members."""

    def __init__(self, rig: Rig, games: int) -> None:
        self.account, key = rig.service.accounts.create("Club", None)
        self.mover, self._listener, self._rig = _Client(rig, key), _Client(rig, key), rig
        members = [{"kind": "human", "name": name, "ref": name} for name in ("Ann", "Ben")]
        setup = {"players": members, "rules": {"target": 20_000}}  # No game may end meanwhile.
        created = [self.mover("/v1/games", setup)["game"] for _ in range(games)]
        self._games = itertools.cycle(created)

    def poll_delay(self) -> float:
        """Return the seconds from a bank until a long poll returns the next player's notice."""
        game, after = self._roll()
        self._listener.send(f"/v1/account/notices?after={after}&wait=30")
        began = self._bank(game)
        page = self._listener.reply()
        while game["id"] not in [notice["game_id"] for notice in page["notices"]]:
            page = self._listener(f"/v1/account/notices?after={page['next_after']}&wait=30")
        return time.perf_counter() - began

    def webhook_delay(self, receiver: Receiver) -> float:
        """Return the seconds from a bank until the receiver has read that notice."""
        game, _ = self._roll()
        began, wanted = self._bank(game), (game["id"], game["version"])

        def arrivals() -> list[float]:
            notices = ((it.at, it.body["data"]) for it in receiver.accepted[-10:])
            return [at for at, it in notices if (it["game_id"], it["version"]) == wanted]

        return eventually(arrivals)[0] - began

    def _roll(self) -> tuple[Any, int]:
        """Roll until a game can bank. Return that game, and the number of the latest notice."""
        for game in self._games:
            game |= self.mover(f"/v1/games/{game['id']}/roll", _seat_on_turn(game))["game"]
            if game["turn"]["options"]:
                break
        time.sleep(5 * _PAUSE_SECONDS)  # Let the notices of earlier greed outs arrive first.
        return game, self._rig.service.notices.page(self.account.id, None, 1).last

    def _bank(self, game: Any) -> float:
        """Bank, and return the time at which the request was sent."""
        time.sleep(_PAUSE_SECONDS)
        body = {"set_aside": game["turn"]["options"][0]["positions"], **_seat_on_turn(game)}
        began = time.perf_counter()
        game |= self.mover(f"/v1/games/{game['id']}/bank", body)["game"]
        return began


def notices(rounds: int) -> Iterator[str]:
    """Measure the time from a bank until the next player's long poll returns its notice."""
    with greed_rig(durable=True, workers=1, rates="off") as rig:
        club = _Club(rig, _LIVE_GAMES)
        rig.settle()
        ours, turns = alternate(
            rounds,
            lambda: _p95_ms([club.poll_delay() for _ in range(_SAMPLES)]),
            lambda: _p95_ms(turn_samples(rig)),
        )
    yield f"time from a bank to the opponent's notice, with {_LIVE_GAMES:,} live games on one key"
    yield f"  p95, against that of an AI turn: {compared(ours, turns)}"


def webhooks(rounds: int) -> Iterator[str]:
    """Compare a webhook with a long poll, and then again while many other receivers hang."""
    with (
        Receiver() as receiver,
        Receiver(hang) as hanging,
        greed_rig(durable=True, workers=1, rates="off", GREED_WEBHOOK_HOSTS="127.0.0.1") as rig,
    ):
        polling, hooked = _Club(rig, 200), _Club(rig, 200)
        rig.settle()
        rig.service.webhooks.set(hooked.account.id, receiver.url, SECRET, None)

        def against_polling() -> str:
            pushed, polled = alternate(
                rounds,
                lambda: _p95_ms([hooked.webhook_delay(receiver) for _ in range(_SAMPLES)]),
                lambda: _p95_ms([polling.poll_delay() for _ in range(_SAMPLES)]),
            )
            return compared(pushed, polled)

        yield "time from a bank to its webhook, p95, against a long poll's"
        yield f"  {against_polling()}"
        for _ in range(_HANGING):
            account = _Club(rig, 1).account
            rig.service.webhooks.set(account.id, hanging.url, SECRET, 0)
        eventually(lambda: len(hanging.attempts) >= _HANGING)
        yield f"  while {_HANGING} other accounts' receivers hang: {against_polling()}"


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
    yield f"  ratio {ratio(by_key, by_token)}"


def pages(rounds: int) -> Iterator[str]:
    """Compare the time to read a page of a small account and of a large one.

    Each game has two new members, so the standings grow with the number of games too.
    """
    with greed_rig(rates="off") as rig:
        service = offline_service(link_to(rig.redis.url))
        few, many = (_Client(rig, _create_club(service, games)) for games in (100, 10_000))
        yield "time to read a page of an account with 10,000 games, against 100"
        one_members = f"games?status=finished&ref={7:017}0"
        for path in ("games", one_members, "notices?after=200", "standings"):

            def ms(client: _Client, path: str = path) -> float:
                began = time.perf_counter()
                for _ in range(_SAMPLES):
                    assert next(iter(client(f"/v1/account/{path}").values()))
                return 1000 * (time.perf_counter() - began) / _SAMPLES

            yield f"  {path}: {compared(*alternate(rounds, lambda: ms(many), lambda: ms(few)))}"


def counting(rounds: int) -> Iterator[str]:
    """Compare the time to count a game in a large account and in a small one, and its memory."""
    with scratch_redis(durable=False) as redis:
        service = offline_service(link_to(redis.url))
        few, many = (service.accounts.authenticate(_create_club(service, n)) for n in (500, 5000))

        def ms(account: str) -> float:
            games = [_finished_game(service, account, number) for number in range(10)]
            began = time.perf_counter()
            for game_id in games:
                service.results.count(game_id)
            return 1000 * (time.perf_counter() - began) / len(games)

        yield "time to count a game in an account with 5,000 games and 10,000 members, against 500"
        yield f"  {compared(*alternate(rounds, lambda: ms(many), lambda: ms(few)))}"
        yield f"Redis memory for each of an account's {_COUNTED_GAMES:,} counted games"
        for seats in (2, 4, 8):
            # A new account, because the memory of a large hash jumps whenever Redis resizes it.
            new = service.accounts.create("Club", None).account.id
            for _ in range(_COUNTED_GAMES):
                service.results.count(_finished_game(service, new, 0, seats))
            own = account_keys(new)
            names = (service.results.store.log.keys_of(new).log, own.standings, own.places)
            stored = sum(redis.client.memory_usage(name, samples=0) for name in names)
            yield f"  {stored / _COUNTED_GAMES:.0f} bytes with {seats} members"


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
    yield f"  {each:.1f} KB"


def _create_club(service: Service, games: int) -> str:
    """Create an account with this many finished games, and return its key."""
    account, key = service.accounts.create("Club", None)
    played = [_finished_game(service, account.id, number) for number in range(games)]
    for consumer in service.outbox.consumers:
        catch_up(service.outbox, consumer)
    for game_id in played:
        service.results.count(game_id)
    return key


def _finished_game(service: Service, account: str, number: int, seats: int = 2) -> str:
    """Have the account's group of members with this number play a game, which all but one resign.

    Their names have 16 characters, and their refs are as long as a Discord user's id.
    """
    members = (
        NewPlayer("human", f"Member in seat {seat}", f"{number:017}{seat}", account=account)
        for seat in range(seats)
    )
    game_id = service.games.create(Create(tuple(members), host=account)).game.id
    for seat in range(seats - 1):
        service.games.move(MoveRequest(game_id, Caller(account, seat=seat)), Resign())
    return game_id


def _p95_ms(seconds: list[float]) -> float:
    return 1000 * quantiles(seconds, n=20)[-1]


def _seat_on_turn(game: Any) -> dict[str, int]:
    return {"seat": game["turn"]["seat"]}
