"""The service in this process, with a clock and workers that the test drives."""

from unittest.mock import patch

import httpx
from fakeredis import FakeRedis, FakeServer

from greed.api.app import create_app
from greed.eventstore import catch_up, keys
from greed.games.clocks.uptime import Span, Uptime
from greed.games.jobs import QUEUES
from greed.redis_link.link import RedisLink
from greed.settings import read_settings
from greed.wiring import build_service
from greed_workers.sweeper import sweep, sweep_uncounted
from greed_workers.worker import work
from tests.support.client import Client

DAY = 86_400
OUTBOX = (":outbox", ":checkpoints")


def memory_link():
    """Return a link to a new, empty fakeredis."""
    server = FakeServer()
    return RedisLink(lambda: FakeRedis(server=server, protocol=2))


class Clock:
    def __init__(self):
        self.now = 1_800_000_000_000

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += round(seconds * 1000)


class AlwaysUp(Uptime):
    def __init__(self, link, clock):
        super().__init__(link, clock)
        self.clock = clock

    def spans(self, game_id):
        return [Span(0, self.clock())]


def _skip(*_, **__):
    pass


class Stack:
    """A node counts as up all the time. With `uptime=Uptime`, only when it writes heartbeats."""

    def __init__(self, link, clock=None, uptime=AlwaysUp, **settings):
        self.link = link
        self.redis = link.connect()
        self.clock = clock or Clock()
        self.settings = read_settings({"GREED_RATE_LIMIT": "off", **settings})
        self.service = build_service(
            self.settings, link, link, self.clock, uptime(link, self.clock)
        )
        # Documenting the routes takes most of the time, and /openapi.json does not depend on it.
        with patch("flask_smorest.Blueprint.register_views_in_doc", _skip):
            self.app = create_app(self.service, self.settings)
        self.api = self.client()

    def client(self, address="127.0.0.1"):
        transport = httpx.WSGITransport(self.app, remote_addr=address)
        return Client("http://greed.test", transport=transport)

    def work(self):
        """Runs real RQ workers until the queues are empty."""
        # A new worker first cleans RQ's registries, which takes longer than an AI's turn.
        with patch("rq.SimpleWorker.run_maintenance_tasks", _skip):
            work(self.service, QUEUES, burst=True)

    def project(self):
        """Brings the projections and reactors up to date."""
        for consumer in self.service.outbox.consumers:
            catch_up(self.service.outbox, consumer)

    def settle(self):
        """Everything that workers would do by now: AI turns, projections and standings."""
        self.work()
        self.project()
        if sweep_uncounted(self.service):
            self.work()

    def sweep(self):
        found = sweep(self.service)
        self.work()
        return found

    def dump(self, but=()):
        return dump(self.redis, but)


def dump(redis, but=()):
    """Every key of the streams and their indexes, for showing that nothing has changed."""
    read = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"stream": redis.xrange,
        b"zset": lambda key: redis.zrange(key, 0, -1, withscores=True),
    }
    names = [key for key in redis.keys("greed:{*") if not key.decode().endswith(but)]
    return {key: read[redis.type(key)](key) for key in names}


def key_of(table, part):
    return keys.stream_key("game", table.id, part)


def index_of(table, name):
    return keys.partition_key(keys.partition_of(table.id), name)
