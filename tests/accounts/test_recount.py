"""Whatever happens to games and accounts, the standings equal a plain recount.

The recount uses only what the test itself did and each game's review, and none of the projection.
"""

import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import count

import pytest

from greed.ai.review import review
from tests.accounts.test_backup import expire, exported, restore
from tests.support.accounts import Holder, member
from tests.support.client import Table, ok

LEAGUES = ("spring", "autumn")
REFS = ("Ann", "Ben")


@dataclass
class Played:
    table: Table
    host: Holder
    players: (
        list  # For each seat: its account, and its ref, "guest" or None. An AI's is (None, None).
    )
    fields: dict
    winner: int
    expected_wins: list
    mistakes: list
    ruling: dict | None = None
    stored: bool = True

    def winner_for(self, viewer):
        return self.ruling.get("winner") if self.ruling and viewer is self.host else self.winner

    def counts_for(self, viewer, query):
        seated = viewer in (holder for holder, _ in self.players)
        return (
            (viewer is self.host or (seated and not self.fields["real_dice"]))
            and self.winner_for(viewer) is not None
            and ("ref" not in query or (viewer, query["ref"]) in self.players)
            and ("league" not in query or (viewer, query["league"]) == self.league())
        )

    def league(self):
        return self.host, self.fields["league"]


class World:
    def __init__(self, stack, seed):
        self.stack, self.random, self.numbers = stack, random.Random(seed), count()
        self.holders = [Holder(stack.api, name) for name in ("Ada", "Bob", "Cy", "Di")]
        self.games = []

    def play(self):
        host, *rivals = self.random.sample(self.holders, self.random.randint(2, 3))
        own = self.random.choice([[], [None], [None, "guest"], ["ann"], ["ann", "ben"]])
        named = {
            None: {"kind": "human", "name": host.name},
            "guest": {"kind": "human", "name": "Kid"},
        }
        seats = [named.get(it) or member(it.title()) for it in own] + [it.asked() for it in rivals]
        players = [(host, it) for it in own] + [(rival, None) for rival in rivals]
        if len(seats) < 2 or self.random.random() < 0.2:
            seats.append({"kind": "ai", "level": "easy"})
            players.append((None, None))
        fields = {
            "real_dice": self.random.random() < 0.3,
            "league": self.random.choice([None, *LEAGUES]),
        }
        table = host.create(*seats, **fields)
        for rival in rivals:
            ok(rival.join(table, self.random.choice([rival.name, f"Player {rival.id[:6]}"])))
        for seat in self.random.sample(sorted(table.tokens), len(seats) - 1):
            game = ok(table.move("resign", seat))["game"]
        totals = review(self.stack.service.store.log.events(table.id)).players
        expected = [it.result - it.luck for it in totals]
        mistakes = [it.mistakes if not it.result else None for it in totals]
        self.games.append(Played(table, host, players, fields, game["winner"], expected, mistakes))

    def rule(self):
        rulable = [
            game
            for game in self.games
            if game.stored and game.host in self.holders and any(game.fields.values())
        ]
        for game in self.random.sample(rulable, min(1, len(rulable))):
            seat = self.random.randrange(len(game.players))
            game.ruling = self.random.choice([None, {"void": True}, *[{"winner": seat}] * 2])
            if game.ruling:
                ok(game.host.rule(game.table, **game.ruling))
            else:
                assert game.host.withdraw_ruling(game.table).is_success

    def rename(self):
        holder = self.random.choice(self.holders)
        ok(holder.rename(f"Name {next(self.numbers)}"))

    def remove(self):
        if self.games:
            game = self.games.pop(self.random.randrange(len(self.games)))
            self.stack.service.removal.remove(game.table.id)

    def delete_account(self):
        self.holders.pop(self.random.randrange(len(self.holders))).delete()
        self.holders.append(Holder(self.stack.api, f"Name {next(self.numbers)}"))

    def settle(self):
        self.stack.settle()

    def retention(self):
        self.stack.settle()
        expire(self.stack)
        for game in self.games:
            game.stored = game.table.get().is_success

    def export_and_import(self):
        data = exported(self.stack)
        self.stack.redis.flushall()
        restore(self.stack, data)

    def rebuild(self):
        self.stack.service.rebuilder.rebuild()

    def recount(self, viewer, query):
        seats_of = defaultdict(list)
        for game in self.games:
            if game.counts_for(viewer, query):
                for seat, player in enumerate(game.players):
                    won = seat == game.winner_for(viewer)
                    seats_of[player].append((won, game.expected_wins[seat], game.mistakes[seat]))
        rows = []
        for player, seats in seats_of.items():
            wins, expected, mistakes = zip(*seats, strict=True)
            graded = [it for it in mistakes if it is not None]
            mean = sum(graded) / len(graded) if graded else -1
            rows.append((self.label(*player), len(seats), sum(wins), sum(expected), mean))
        return sorted(rows)

    def label(self, holder, role):
        if holder not in self.holders:
            return "None None None" if holder else "easy"
        if role == "guest":
            return f"{holder.id} None Kid"
        return f"{holder.id} {role} {role.title() if role else holder.name}"

    def check(self):
        self.stack.settle()
        queries = [{}, *({"league": it} for it in LEAGUES), *({"ref": it.lower()} for it in REFS)]
        for viewer in self.holders:
            for query in queries:
                found = sorted(
                    (
                        row["level"] or f"{row['account']} {row['ref']} {row['name']}",
                        *(row[it] for it in ("games", "wins", "expected_wins")),
                        -1 if row["mistakes"] is None else row["mistakes"],
                    )
                    for row in viewer.standings(limit=100, **query)
                )
                assert found == [pytest.approx(it, abs=1e-5) for it in self.recount(viewer, query)]


@pytest.mark.parametrize("seed", range(3))
def test_the_standings_equal_a_plain_recount(stack, seed):
    world = World(stack, seed)
    steps = [world.play] * 12 + [world.rule] * 8 + [world.settle] * 3 + [world.rename] * 2
    steps += [world.remove] * 3 + [world.retention, world.export_and_import, world.rebuild]
    for _ in range(2):
        for step in world.random.sample([*steps, world.delete_account], len(steps) + 1):
            stack.clock.advance(1)
            step()
        world.check()
    assert any(holder.standings() for holder in world.holders)
