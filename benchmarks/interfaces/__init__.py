"""Times every route, every command and both client libraries, to show which are slow.

Each is timed on a usual input and on one ten times as large, which `sample.py` builds with random
seeds and rules. "Cold" is a case's first call since the service started, and "warm" is the
median of later ones. Run `make bench ARGS=routes`, or `commands` or `clients`.
"""

import statistics
from collections.abc import Iterator, Mapping
from time import perf_counter

from benchmarks.interfaces.client_cases import CLIENT_CALLS
from benchmarks.interfaces.command_cases import COMMANDS
from benchmarks.interfaces.route_cases import ROUTES
from benchmarks.interfaces.sample import Case, Sample, sample_of

_SLOW_MS = 2000  # A call that takes this long is repeated only once.


def routes(rounds: int) -> Iterator[str]:
    return _table("route", ROUTES, rounds)


def commands(rounds: int) -> Iterator[str]:
    return _table("command", COMMANDS, min(rounds, 3))


def clients(rounds: int) -> Iterator[str]:
    return _table("client", CLIENT_CALLS, min(rounds, 3))


def _table(kind: str, cases: Mapping[str, Case], rounds: int) -> Iterator[str]:
    columns = []
    for size in (1, 10):
        with sample_of(size) as sample:
            yield f"size {size}: {sample}"
            columns.append([_cold_and_warm(case, sample, rounds) for case in cases.values()])
    yield f"{kind + ', in ms':32}     cold     warm  10x cold  10x warm  growth"
    for name, (cold, warm), (large_cold, large_warm) in zip(cases, *columns, strict=True):
        times = f"{cold:9.1f}{warm:9.1f}{large_cold:10.1f}{large_warm:10.1f}"
        yield f"{name:32}{times}{large_warm / warm:7.1f}x"


def _cold_and_warm(case: Case, sample: Sample, rounds: int) -> tuple[float, float]:
    def milliseconds() -> float:
        call = case(sample)
        start = perf_counter()
        call()
        return (perf_counter() - start) * 1000

    cold = milliseconds()
    return cold, statistics.median(milliseconds() for _ in range(1 if cold > _SLOW_MS else rounds))
