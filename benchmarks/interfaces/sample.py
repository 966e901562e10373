"""A running service, and the games and accounts on which its interfaces are timed."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import msgspec

from benchmarks.rig import scratch_redis
from greed import Client, Table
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
        self.games = 20 * size
        for _ in range(self.games):
            self.league_game = self.short_finished_game()
        self.long_game = self.client.create_game(players=[AI] * self.seats, rules=self.rules)
        self.long_game.wait_for_turn()  # With no seat of ours, this waits for the end.
        self.log_file = folder / "log.json"
        self.log_file.write_bytes(msgspec.json.encode(self.long_game.log()))
        self.real_dice = self.client.create_game(players=[ADA, BOB], real_dice=True)
        for _ in range(66 * size):  # Each turn adds three events.
            self.real_dice.record(0)

    def __str__(self) -> str:
        events = self.long_game.game.version
        return f"{self.games} games, and one of {events} events under {self.rules}"

    def short_finished_game(self) -> Table:
        """Return a finished public game in the account's league, against one of its members."""
        member = str(random.randrange(10 * self.size))
        rival = {"kind": "human", "name": f"Member {member}", "ref": member}
        table = self.client.create_game(
            players=[ADA, rival], real_dice=True, league="timed", public=True
        )
        table.record(5000)
        table.record(0)
        return table

    def new_rules(self) -> dict[str, Any]:
        """Return rules that no cache is likely to hold."""
        return self.rules | {"minimum_bank": random.randrange(50, 1001, 50)}

    def at_turn_start(self) -> Table:
        """Return the game with real dice, after ending any turn that is under way."""
        table, turn = self.real_dice, self.real_dice.refresh().turn
        assert turn
        if turn.phase == "set_aside":
            table.set_aside(turn.options[0].positions)
        if turn.phase != "roll":
            table.record(0)
        return table


Call = Callable[[], object]
# A case does its own preparation, and returns the call to time.
Case = Callable[[Sample], Call]


@contextmanager
def sample_of(size: int) -> Iterator[Sample]:
    """Build a sample, and then restart the service, so that its processes are cold."""
    with scratch_redis(durable=True) as redis:
        settings = {"GREED_REDIS_URL": redis.url, "GREED_WEBHOOK_HOSTS": "127.0.0.1"}
        port, service = free_port(), offline_service(link_to(redis.url))
        with Server(redis.folder, "--port", port, **settings) as server:
            sample = Sample(size, server.url, redis.folder, settings)
            # Let the workers finish first. Each game counts in two rows of the standings.
            standings = sample.client.standings
            eventually(lambda: sum(row.games for row in standings()) >= 2 * sample.games, 600)
            eventually(lambda: not service.outbox.length())
        with Server(redis.folder, "--port", port, **settings):
            yield sample
