"""Measures how much one client, within the default limits, can slow another's moves and AI turns.

The loads that only a proxy defends against go through the shipped HAProxy, and so does the player.
The others reach the node directly.
"""

import mmap
import multiprocessing
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import quantiles
from typing import Any, NamedTuple

import psutil

from benchmarks.fair_shares_loads import (
    LEAD_SECONDS,
    LOADS,
    PROXIED_LOADS,
    Caller,
    RunLoad,
    finished_game,
    reviews,
)
from benchmarks.rig import Rig, greed_rig
from tests.support.haproxy import HAPROXY, NO_HAPROXY, haproxy

Load = Callable[[Rig], RunLoad]

_PAUSE_SECONDS = 0.015
_STALL_MS = 50
_QUIET_SECONDS, _LOADED_SECONDS = LEAD_SECONDS - 1, 8
_PLAYERS = [{"kind": "human", "name": "Ada"}, {"kind": "ai", "level": "optimal"}]


class _Samples(NamedTuple):
    moves: list[float]
    ai_turns: list[float]
    megabytes: list[float]


def fair_shares(rounds: int, loads: tuple[Load, ...] = LOADS) -> Iterator[str]:
    """Run each load once, whatever `rounds` is."""
    yield "another address's p95 under each load, against its quiet p95"
    for load in loads:
        proxied = load in PROXIED_LOADS
        if proxied and not HAPROXY:
            yield f"  {load.__name__}: skipped, because {NO_HAPROXY}"
            continue
        with _proxied_rig() if proxied else greed_rig(workers=1, rates="on") as rig:
            run_load, to_review = load(rig), finished_game(rig)
            _play(rig, 1)
            quiet = _play(rig, _QUIET_SECONDS)
            load_process = multiprocessing.get_context("fork").Process(target=run_load)
            load_process.start()
            try:
                loaded = _play(rig, _LOADED_SECONDS)
                review = f"; its review {_review(rig, to_review)}" if load is reviews else ""
            finally:
                load_process.kill()
                load_process.join()
        assert load_process.exitcode != 1, "The load failed."
        yield f"  {load.__name__}: {load.__doc__}" + ", through HAProxy" * proxied
        yield (
            f"    move {_compared(loaded.moves, quiet.moves)}; "
            f"AI turn {_compared(loaded.ai_turns, quiet.ai_turns)}; "
            f"peak {max(loaded.megabytes):.0f} MB against {max(quiet.megabytes):.0f}{review}"
        )


EACH_LOAD = {f"fair_shares:{load.__name__}": partial(fair_shares, loads=(load,)) for load in LOADS}


@contextmanager
def _proxied_rig() -> Iterator[Rig]:
    with (
        greed_rig(workers=1, rates="on", GREED_TRUSTED_PROXIES="1") as rig,
        haproxy(rig.redis.folder, rig.port) as port,
    ):
        yield replace(rig, port=port)


def _play(rig: Rig, seconds: int) -> _Samples:
    """Play and time the steps. A stall also counts for the steps that it held up."""
    samples, until = _Samples([], [], []), time.perf_counter() + seconds
    steps, processes = _steps(Caller(rig.port, "127.0.0.3"), samples), rig.process.children(True)
    while time.perf_counter() < until or min(len(samples.moves), len(samples.ai_turns)) < 2:
        time.sleep(_PAUSE_SECONDS)
        began = time.perf_counter()
        for series in next(steps):
            taken = 1000 * (time.perf_counter() - began)
            series += [taken - late for late in range(0, max(1, int(taken) - _STALL_MS), _STALL_MS)]
        samples.megabytes.append(_megabytes(processes))
    return samples


def _steps(caller: Caller, samples: _Samples) -> Iterator[list[list[float]]]:
    """Roll, or bank and wait for the AI. After each step, yield the series that it counts in."""
    while True:
        created = caller.call("/v1/games", {"players": _PLAYERS})
        path, token = f"/v1/games/{created['game']['id']}", created["tokens"][0]["token"]
        turn: Any = created["game"]["turn"]
        yield []
        while turn:
            if turn["seat"] == 1:
                turn = caller.call(f"{path}?wait=30")["turn"]
                yield []
            elif turn["options"]:
                caller.call(f"{path}/bank", {"set_aside": turn["options"][0]["positions"]}, token)
                turn = caller.call(f"{path}?wait=30")["turn"]
                yield [samples.ai_turns]
            else:
                turn = caller.call(f"{path}/roll", {}, token)["game"]["turn"]
                yield [samples.moves]


def _review(rig: Rig, game_id: str) -> str:
    caller, began = Caller(rig.port, "127.0.0.3"), time.perf_counter()
    for _ in range(100):
        if caller.send(f"/v1/games/{game_id}/review")[0] == 200:
            return f"in {time.perf_counter() - began:.1f} s"
        time.sleep(0.1)
    return "not made in 10 s"


def _megabytes(processes: list[psutil.Process]) -> float:
    """Add up the RSS of the server's processes and the machine's TCP buffers."""
    pages = re.search(r"TCP: .* mem (\d+)", Path("/proc/net/sockstat").read_text())
    held = sum(each.memory_info().rss for each in processes)
    return (held + int(pages[1]) * mmap.PAGESIZE) / 1e6


def _compared(times: list[float], baselines: list[float]) -> str:
    loaded, quiet = (quantiles(each, n=20)[-1] for each in (times, baselines))
    return f"{loaded / quiet:.1f}x ({loaded:.1f} ms against {quiet:.1f})"
