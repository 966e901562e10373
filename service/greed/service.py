"""Private. The parts of the service, gathered for the API, the workers and the commands."""

from collections.abc import Sequence
from dataclasses import dataclass

from greed.accounts.accounts import Accounts
from greed.accounts.counting import Counting
from greed.accounts.game_lists import GameLists
from greed.accounts.notices import Notices
from greed.accounts.standings import Standings
from greed.eventstore.feed import Feed
from greed.eventstore.handler import Clock
from greed.eventstore.outbox import Outbox
from greed.eventstore.projector import Projector
from greed.eventstore.rebuild import Rebuilder
from greed.games.aggregate import GameStore
from greed.games.clocks import Clocks
from greed.games.jobs import Jobs
from greed.games.play import GameCommands
from greed.games.queries import GameQueries
from greed.games.retention import Retention
from greed.games.reviews import Reviews
from greed.redis_link.link import RedisLink


@dataclass(frozen=True)
class Service:
    commands: GameCommands
    queries: GameQueries
    clocks: Clocks
    reviews: Reviews
    accounts: Accounts
    game_lists: GameLists
    notices: Notices
    standings: Standings
    counting: Counting
    retention: Retention
    store: GameStore
    outbox: Outbox
    projectors: Sequence[Projector]
    rebuilder: Rebuilder
    jobs: Jobs
    feed: Feed
    games_link: RedisLink
    queue_link: RedisLink
    clock: Clock
