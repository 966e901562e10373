"""One worker under a backlog of all-AI games: the jobs that pile up, and the work that is done."""

import time
from collections.abc import Iterator

import httpx

from benchmarks.rig import greed_rig
from greed.games.jobs import QUEUES

_GAMES = 230
_SETUP = {"players": [{"kind": "ai"}] * 8, "rules": {"target": 20_000}}
_ROUND_SECONDS = 5


def backlog(rounds: int) -> Iterator[str]:
    with greed_rig(workers=1, rates="off") as rig:
        with httpx.Client(base_url=f"http://127.0.0.1:{rig.port}", trust_env=False) as api:
            ids = [api.post("/v1/games", json=_SETUP).json()["game"]["id"] for _ in range(_GAMES)]

        def events() -> int:
            return sum(rig.service.store.head(game_id).version for game_id in ids)

        depths, rates, done = [], [], events()
        for _ in range(rounds):
            began, before = time.perf_counter(), done
            while time.perf_counter() - began < _ROUND_SECONDS:
                time.sleep(0.25)
                depths.append(sum(map(rig.service.jobs.depth, QUEUES)))
            done = events()
            rates.append((done - before) / (time.perf_counter() - began))
    yield f"{_GAMES} all-AI games of 8 seats to 20000: at most {max(depths)} jobs queued"
    yield f"  events a second, {_ROUND_SECONDS} s at a time: {' '.join(f'{r:.0f}' for r in rates)}"
