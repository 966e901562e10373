"""From a person's bank to the end of an optimal AI's turn, beside an empty RQ job."""

import json
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from statistics import median
from typing import Any

from rq import Queue
from rq.serializers import JSONSerializer

from benchmarks.rig import Rig, alternate, compared, greed_rig
from greed.games.jobs import TURNS

_SAMPLES = 30
_PAUSE = 0.01  # Lets the worker finish its bookkeeping, so that each sample finds it idle.


def ai_turn(rounds: int) -> Iterator[str]:
    yield "from a bank to the end of the AI's turn, median, against an empty RQ job"
    for name, durable in (("appendfsync always", True), ("no AOF", False)):
        with greed_rig(durable, workers=1, rates="off") as rig:
            turns, jobs = alternate(
                rounds, lambda: 1000 * median(turn_samples(rig)), lambda: _empty_job_ms(rig)
            )
        yield f"  {name}: {compared(turns, jobs)}"


def _empty_job_ms(rig: Rig) -> float:
    """On the same queue and worker, from enqueueing to reading the result."""
    queue, samples = Queue(TURNS, rig.redis.client, serializer=JSONSerializer), []
    for _ in range(_SAMPLES):
        time.sleep(_PAUSE)
        began = time.perf_counter()
        result = queue.enqueue("os.getpid", result_ttl=5).latest_result(timeout=4)
        samples.append(time.perf_counter() - began)
        assert result
        assert result.return_value
    return 1000 * median(samples)


def turn_samples(rig: Rig) -> list[float]:
    """Seconds from sending the bank to the reply of the `wait` that follows it."""
    connection, samples = HTTPConnection("127.0.0.1", rig.port), []
    headers = {"Content-Type": "application/json"}

    def call(path: str, body: object = None) -> Any:
        content = None if body is None else json.dumps(body).encode()
        connection.request("POST" if content else "GET", path, content, headers)
        reply = connection.getresponse()
        assert reply.status < 300, reply.read()
        return json.load(reply)

    while len(samples) < _SAMPLES:
        players = [{"kind": "human", "name": "Ada"}, {"kind": "ai", "level": "optimal"}]
        created = call("/v1/games", {"players": players})
        path = f"/v1/games/{created['game']['id']}"
        headers["Authorization"] = f"Bearer {created['tokens'][0]['token']}"
        while call(f"{path}?wait=30")["status"] == "playing":
            turn = call(f"{path}/roll", {})["game"]["turn"]
            if not (turn and turn["options"]):
                continue
            time.sleep(_PAUSE)
            began = time.perf_counter()
            if call(f"{path}/bank", {"set_aside": turn["options"][0]["positions"]})["game"]["turn"]:
                call(f"{path}?wait=30")
                samples.append(time.perf_counter() - began)
    return samples
