"""A running service, and the games and accounts on which its interfaces are timed."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import msgspec

from benchmarks.rig import scratch_redis
from greed import Client, Table, wire
from greed.redis_link.urls import link_to
from greed.wiring import offline_service
from tests.support.processes import Server, eventually, free_port

ADA = {"kind": "human", "name": "Ada"}
BOB = {"kind": "human", "name": "Bob", "ref": "bob"}
AI = {"kind": "ai"}


class Sample:
    """At size 1 a game has about 200 events, and the account has 20 finished games."""

    def __init__(self, size: int, url: str, folder: Path, settings: dict[str, str]) -> None:
        self.size, self.url, self.folder, self.settings = size, url, folder, settings
        self.http = httpx.Client(base_url=url, timeout=120, trust_env=False)
        self.client = Client(url)
        account = self.client.create_account(name="Host")
        self.account_id, self.client.key = account.account.id, account.key
        self.seats = 2 if size == 1 else 5
        self.rules: dict[str, Any] = {
            "target": 5000 if size == 1 else 20_000,
            "opening_score": random.randrange(50, 500, 50),
        }
        self.league_game = [self.finished_at_once() for _ in range(20 * size)][-1]
        self.long_game = self.played_by_ais()
        self.log_file = folder / "log.json"
        self.log_file.write_bytes(msgspec.json.encode(self.long_game.log()))
        self.real_dice = self.client.create_game(players=[ADA, BOB], real_dice=True)
        for _ in range(66 * size):
            self.real_dice.record(0)

    def __str__(self) -> str:
        events = self.long_game.game.version
        return f"{20 * self.size} games, and one of {events} events under {self.rules}"

    def finished_at_once(self) -> Table:
        """Return a finished public game in the account's league, against one of its members."""
        member = str(random.randrange(10 * self.size))
        rival = {"kind": "human", "name": f"Member {member}", "ref": member}
        table = self.client.create_game(
            players=[ADA, rival], real_dice=True, league="timed", public=True
        )
        table.record(5000)
        table.record(0)
        return table

    def played_by_ais(self) -> Table:
        table = self.client.create_game(players=[AI] * self.seats, rules=self.rules)
        table.wait_for_turn()
        return table

    def new_rules(self) -> dict[str, Any]:
        """Return rules that no cache is likely to hold."""
        return self.rules | {"minimum_bank": random.randrange(50, 1001, 50)}

    def at_turn_start(self) -> Table:
        """Return the long game with real dice, after ending any turn that is under way."""
        table, turn = self.real_dice, self.real_dice.refresh().turn
        assert turn
        if turn.phase == "set_aside":
            table.set_aside(turn.options[0].positions)
        if turn.phase != "roll":
            table.record(0)
        return table

    def log(self) -> dict[str, Any]:
        converted: dict[str, Any] = wire.to_json(self.long_game.log())
        return converted


# A case does its own preparation, and returns the call to time.
Case = Callable[[Sample], Callable[[], object]]


@contextmanager
def sample_of(size: int) -> Iterator[Sample]:
    """Build a sample, and then restart the service, so that its processes are cold."""
    with scratch_redis(durable=True) as redis:
        settings = {"GREED_REDIS_URL": redis.url, "GREED_WEBHOOK_HOSTS": "127.0.0.1"}
        port, service = free_port(), offline_service(link_to(redis.url))
        with Server(redis.folder, "--port", port, **settings) as server:
            sample = Sample(size, server.url, redis.folder, settings)
            client = sample.client
            eventually(lambda: sum(row.games for row in client.standings()) >= 40 * size, 600)
            eventually(lambda: not service.outbox.length())
        with Server(redis.folder, "--port", port, **settings):
            yield sample
