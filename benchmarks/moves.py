"""Measures what a move costs: against bare Flask, in a long game, in a full store and on disk."""

from collections.abc import Iterator
from statistics import median

from benchmarks.load import Run, play
from benchmarks.rig import Rig, alternate, bare_flask_rig, greed_rig, ratio, replicated_rig
from benchmarks.scripts import NEVER, script

GAMES = 32
STORED_GAMES = 100_000


def whole_games(rig: Rig, connections: int = 16, games: int = GAMES) -> Run:
    """Play new two-seat games to their end."""
    store = rig.store()
    return play(rig, [script(store) for _ in range(games)], connections)


def speeds(runs: list[Run]) -> list[float]:
    return [run.moves_a_second for run in runs]


def throughput(rounds: int) -> Iterator[str]:
    with greed_rig(workers=1) as greed, bare_flask_rig() as bare:
        ours, theirs = alternate(rounds, lambda: whole_games(greed), lambda: whole_games(bare))
    yield f"moves a second: {median(speeds(ours)):.0f}; bare Flask {median(speeds(theirs)):.0f}"
    yield f"  ratio {ratio(speeds(ours), speeds(theirs))}"
    for name, runs in (("Greed", ours), ("bare Flask", theirs)):
        api, worker, redis = (median(column) for column in list(zip(*runs, strict=True))[1:])
        yield f"  {name}, CPU ms for a move: API {api:.3f}, worker {worker:.3f}, Redis {redis:.3f}"


def growth(rounds: int) -> Iterator[str]:
    """Check that a move is no slower in a long game, or in a store with many games.

    Nobody banks, so that a game can reach any length.
    """

    def seconds_a_move(rig: Rig, version: int, empty: bool = True) -> float:
        if empty:
            rig.redis.client.flushall()
        store = rig.store()
        scripts = [script(store, NEVER, version, moves=400) for _ in range(4)]
        return 1 / play(rig, scripts, connections=4).moves_a_second

    with greed_rig() as small, greed_rig() as full:
        store = full.store()
        for _ in range(STORED_GAMES):
            script(store, moves=0)
        new, late, crowded = alternate(
            rounds,
            lambda: seconds_a_move(small, 0),
            lambda: seconds_a_move(small, 10_000),
            lambda: seconds_a_move(full, 0, empty=False),
        )
    yield "time of a move, against a new game on an empty store"
    yield f"  at event 10,000: {ratio(late, new)}"
    yield f"  with {STORED_GAMES:,} live games stored: {ratio(crowded, new)}"


def fsync(rounds: int) -> Iterator[str]:
    """Measure what it costs to write every move to disk before the reply."""
    yield "speed of moves with `appendfsync always`, against Redis with no append-only file"
    with greed_rig(durable=True) as durable, greed_rig() as volatile:
        yield from _compare_speeds(rounds, durable, volatile)


def replica(rounds: int) -> Iterator[str]:
    """Measure what it costs to wait for a replica before the reply."""
    yield "speed of moves that wait for a replica, against GREED_DURABILITY=relaxed"
    with replicated_rig("strict") as waiting, replicated_rig("relaxed") as relaxed:
        yield from _compare_speeds(rounds, waiting, relaxed)


def _compare_speeds(rounds: int, rig: Rig, baseline: Rig) -> Iterator[str]:
    on, off, on_alone, off_alone = alternate(
        rounds,
        lambda: whole_games(rig),
        lambda: whole_games(baseline),
        lambda: whole_games(rig, 1, 8),
        lambda: whole_games(baseline, 1, 8),
    )
    yield f"  16 clients: {median(speeds(on)):.0f} moves a second, {ratio(speeds(on), speeds(off))}"
    times = [1000 / median(speeds(runs)) for runs in (on_alone, off_alone)]
    yield f"  one client: {times[0]:.2f} ms a move, against {times[1]:.2f} ms"
