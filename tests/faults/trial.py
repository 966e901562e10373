"""A seeded run: a crowd plays while processes are killed, and then every history is checked."""

import json
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

from greed.redis_link.urls import link_to
from greed.wiring import offline_service
from tests.faults.crowd import Crowd
from tests.faults.fleet import Fleet, kill, status_of
from tests.faults.history import ai_waits, check, late_turns
from tests.faults.relay import Relay
from tests.support.processes import DURABLE, RedisServer, eventually

FAULTS = ("serving process", "API master", "whole node", "one worker", "every worker", "Redis")

_LOST_REPLIES = 0.1


class Report(NamedTuple):
    kills: Counter
    counts: Counter
    breaches: list
    waits: list

    def late(self):
        return late_turns(self.waits)


def stored_logs(url):
    with closing(link_to(url)) as link:
        log = offline_service(link).store.log
        return {game: list(map(json.loads, log.read(game).lines)) for game in log.stream_ids()}


def breaches_after(crowd, url):
    crowd.finish()
    return crowd.surprises + check(crowd.histories, stored_logs(url))


def run_trial(folder, seed, kills, clients, size=2, faults=FAULTS, redis_options=DURABLE):
    """With `size` API nodes and as many workers."""
    chance, network = random.Random(seed), random.Random(f"{seed}:network")
    with (
        RedisServer(folder / "redis", *redis_options) as redis,
        Relay(redis.port, lambda: network.random() < _LOST_REPLIES) as relay,
        Fleet(folder, size, size, GREED_REDIS_URL=relay.url, GREED_QUEUE_URL=redis.url) as fleet,
        Crowd(fleet.urls, seed, clients) as crowd,
        _Killer(fleet, redis, chance) as killer,
    ):
        while killer.kills.total() < kills and not crowd.surprises:
            for fault in chance.sample(faults, len(faults)):
                let_play(crowd, moves=clients // 2)
                time.sleep(chance.uniform(0, 0.5))
                killer.strike(fault)
        killer.mended()
        crowd.finish()
        logs = stored_logs(redis.url)

    staffed = [(worker.since, worker.until) for worker in fleet.every_worker]
    counts = crowd.counts + Counter(
        {
            "games": len(logs),
            "events": sum(map(len, logs.values())),
            "Redis replies dropped": relay.lost,
        }
    )
    breaches = crowd.surprises + check(crowd.histories, logs)
    return Report(killer.kills, counts, breaches, list(ai_waits(logs, staffed, killer.outages)))


def let_play(crowd, moves):
    """So that each kill falls on a service at work, however slow the machine."""
    enough = crowd.counts["moves"] + moves
    eventually(lambda: crowd.counts["moves"] >= enough or crowd.surprises, 90)


class _Killer:
    """What it kills comes back in the background, so one fault can overlap the next."""

    def __init__(self, fleet, redis, chance):
        self.kills = Counter()
        self.outages = []
        self._fleet, self._redis, self._chance = fleet, redis, chance
        self._pool = ThreadPoolExecutor(len(fleet.nodes) + len(fleet.workers))
        self._mending = {}

    def strike(self, fault):
        fleet = self._fleet
        if fault == "Redis":
            self._strike_redis()
        elif fault == "every worker":
            self._strike_workers(range(len(fleet.workers)))
        elif fault == "one worker":
            self._strike_workers([self._chance.randrange(len(fleet.workers))])
        else:
            self._strike_node(self._chance.randrange(len(fleet.nodes)), fault)
        self.kills[fault] += 1

    def mended(self, *names):
        for name in names or list(self._mending):
            if name in self._mending:
                self._mending.pop(name).result()

    def _strike_redis(self):
        self.mended()  # A command that starts while its Redis is down says so, and exits.
        began = time.time()
        self._redis.kill()
        time.sleep(self._chance.uniform(0, 1))
        self._redis.start()
        self.outages.append((began, time.time()))

    def _strike_workers(self, places):
        self.mended(*[("worker", place) for place in places])
        for place in places:
            self._fleet.workers[place].kill()
        for place in places:
            self._mending["worker", place] = self._pool.submit(self._fleet.start_worker, place)

    def _strike_node(self, place, fault):
        self.mended(("node", place))
        node = self._fleet.nodes[place]
        if fault == "whole node":
            node.kill()
            mending = self._pool.submit(self._fleet.start_node, place)
        else:
            [victim] = node.masters() if fault == "API master" else node.serving()
            kill(victim)
            mending = self._pool.submit(
                eventually, lambda: node.serving() and status_of(f"{node.url}/healthz") == 200, 90
            )
        self._mending["node", place] = mending

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._pool.shutdown()
