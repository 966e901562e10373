"""Private. Builds the service, for the commands and the tests alike."""

import time

from greed.games.commands import GameCommands
from greed.games.house import House
from greed.games.queries import GameQueries
from greed.games.referee import Clock, Referee
from greed.games.reviews import Reviews
from greed.games.service import Service
from greed.redis_link.link import RedisLink
from greed.settings import Settings
from greed.storage.feed import Feed
from greed.storage.jobs import Jobs
from greed.storage.lobby import Lobby
from greed.storage.reviews import ReviewCache
from greed.storage.schedule import Schedule
from greed.storage.store import GameStore


def _wall_clock() -> int:
    return time.time_ns() // 1_000_000


def build_service(
    settings: Settings, games: RedisLink, queue: RedisLink, clock: Clock = _wall_clock
) -> Service:
    store, schedule, jobs, feed = GameStore(games), Schedule(games), Jobs(queue), Feed(games)
    referee = Referee(store, jobs, clock)
    return Service(
        commands=GameCommands(referee),
        queries=GameQueries(store, Lobby(games), feed),
        reviews=Reviews(store, ReviewCache(games), jobs),
        house=House(referee, schedule, jobs, settings.retention_days),
        store=store,
        schedule=schedule,
        jobs=jobs,
        feed=feed,
        games_link=games,
        queue_link=queue,
        clock=clock,
    )
