"""The use cases, gathered for the API and the workers."""

from dataclasses import dataclass

from greed.games.commands import GameCommands
from greed.games.house import House
from greed.games.queries import GameQueries
from greed.games.referee import Clock
from greed.games.reviews import Reviews
from greed.redis_link.link import RedisLink
from greed.storage.feed import Feed
from greed.storage.jobs import Jobs
from greed.storage.schedule import Schedule
from greed.storage.store import GameStore


@dataclass(frozen=True)
class Service:
    commands: GameCommands
    queries: GameQueries
    reviews: Reviews
    house: House
    store: GameStore
    schedule: Schedule
    jobs: Jobs
    feed: Feed
    games_link: RedisLink
    queue_link: RedisLink
    clock: Clock
