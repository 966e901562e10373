"""A seeded run: a crowd plays while processes are killed, and then every history is checked."""

import json
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import NamedTuple

from greed.redis_link.urls import link_to
from greed.wiring import offline_service
from tests.faults.crowd import Crowd
from tests.faults.fleet import WORKER_PARTS, Fleet, kill, status_of
from tests.faults.history import ai_waits, check, late_turns
from tests.faults.projections import projection_breaches
from tests.faults.relay import Relay
from tests.faults.stores import cluster_of_three, watched_pair
from tests.faults.webhooks import unreliable_receiver, webhook_breaches
from tests.support.processes import DURABLE, RedisServer, eventually

FAULTS = (
    "serving process",
    "API master",
    "whole node",
    "a worker's child",
    "one worker",
    "every worker",
    "Redis",
)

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
    """Every check, made while the workers still run. The logs are read once they are packed."""
    crowd.finish()
    with closing(link_to(url)) as link:
        undone = projection_breaches(offline_service(link))
        if crowd.receiver:
            undone += webhook_breaches(offline_service(link), crowd.receiver)
    return crowd.surprises + undone + check(crowd.histories, stored_logs(url))


class _Store(NamedTuple):
    """`settings` are for the fleet, and `url` for the checks."""

    url: str
    settings: dict
    servers: list
    whole: Callable = lambda: True
    replies_lost: Callable = lambda: 0
    fail_over: Callable | None = None


@contextmanager
def one_redis(folder, seed, options=DURABLE):
    network = random.Random(f"{seed}:network")
    with (
        RedisServer(folder / "redis", *options) as redis,
        Relay(redis.port, lambda: network.random() < _LOST_REPLIES) as relay,
    ):
        settings = {"GREED_REDIS_URL": relay.url, "GREED_QUEUE_URL": redis.url}
        settings["GREED_DURABILITY"] = "strict" if options == DURABLE else "relaxed"
        yield _Store(redis.url, settings, [redis], replies_lost=lambda: relay.lost)


@contextmanager
def redis_cluster(folder, _seed):
    """With no relay, since clients go straight to the addresses that the nodes announce."""
    with cluster_of_three(folder / "cluster") as cluster, RedisServer(folder / "queue") as queue:
        settings = {"GREED_REDIS_URL": cluster.url, "GREED_QUEUE_URL": queue.url}
        yield _Store(cluster.url, settings, cluster.nodes, cluster.whole)


@contextmanager
def sentinel_pair(folder, _seed, durability="strict"):
    """Each kill of Redis is a failover to a replica that has just been cut off."""
    with watched_pair(folder, sentinel_count=3) as pair:
        settings = {"GREED_REDIS_URL": pair.url, "GREED_DURABILITY": durability}
        yield _Store(pair.url, settings, [], fail_over=pair.swap)


def run_trial(folder, seed, kills, clients, size=2, faults=FAULTS, on=one_redis):
    """With `size` API nodes and as many workers."""
    chance = random.Random(seed)
    with (
        on(folder, seed) as store,
        unreliable_receiver(seed) as receiver,
        Fleet(folder, size, size, GREED_WEBHOOK_HOSTS=receiver.host, **store.settings) as fleet,
        Crowd(
            fleet.urls, seed, clients, receiver=receiver, failovers=bool(store.fail_over)
        ) as crowd,
        _Killer(fleet, store, chance) as killer,
    ):
        while killer.kills.total() < kills and not crowd.surprises:
            for fault in chance.sample(faults, len(faults)):
                let_play(crowd, moves=clients // 2)
                time.sleep(chance.uniform(0, 0.5))
                killer.strike(fault)
        killer.mended()
        breaches = breaches_after(crowd, store.url)
        logs = stored_logs(store.url)
        misviewed = [b for b in breaches if b.kind == "misviewed"] if store.fail_over else []

    staffed = [(worker.since, worker.until) for worker in fleet.every_worker]
    counts = crowd.counts + Counter(
        {
            "games": len(logs),
            "events": sum(map(len, logs.values())),
            "Redis replies dropped": store.replies_lost(),
            "viewers who saw a move that was never acknowledged": len(misviewed),
            "webhooks delivered": len(receiver.accepted),
            "webhooks refused": len(receiver.attempts) - len(receiver.accepted),
        }
    )
    breaches = [breach for breach in breaches if breach not in misviewed]
    return Report(killer.kills, counts, breaches, list(ai_waits(logs, staffed, killer.outages)))


def let_play(crowd, moves):
    """So that each kill falls on a service at work, however slow the machine."""
    enough = crowd.counts["moves"] + moves
    eventually(lambda: crowd.counts["moves"] >= enough or crowd.surprises, 90)


class _Killer:
    """What it kills comes back in the background, so one fault can overlap the next."""

    def __init__(self, fleet, store, chance):
        self.kills = Counter()
        self.outages = []
        self._fleet, self._store, self._chance = fleet, store, chance
        self._pool = ThreadPoolExecutor(len(fleet.nodes) + len(fleet.workers))
        self._mending = {}

    def strike(self, fault):
        fleet = self._fleet
        if fault == "Redis":
            self._strike_redis()
        elif fault == "every worker":
            self._strike_workers(range(len(fleet.workers)))
        elif fault == "a worker's child":
            self._strike_child(self._chance.randrange(len(fleet.workers)))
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
        if self._store.fail_over:
            self._store.fail_over(seconds_behind=self._chance.uniform(0, 2))
        else:
            redis = self._chance.choice(self._store.servers)
            redis.kill()
            time.sleep(self._chance.uniform(0, 1))
            redis.start()
            eventually(self._store.whole)
        self.outages.append((began, time.time()))

    def _strike_child(self, place):
        self.mended(("worker", place))
        worker = self._fleet.workers[place]

        def all_parts():
            return len(parts := worker.parts()) == WORKER_PARTS and parts

        kill(self._chance.choice(eventually(all_parts)))
        self._mending["worker", place] = self._pool.submit(eventually, all_parts)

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
