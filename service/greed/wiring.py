"""Private. Builds the service, for the commands, the jobs and the tests alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from greed.accounts.accounts import Accounts
from greed.accounts.aggregate import ACCOUNT, AccountCommand
from greed.accounts.counting import Counting
from greed.accounts.delivery import Delivery
from greed.accounts.game_lists import GameLists
from greed.accounts.notices import Notices
from greed.accounts.standings import Standings
from greed.ai.advice import use_tables
from greed.eventstore.handler import Clock, CommandHandler
from greed.eventstore.live.feed import Feed
from greed.eventstore.projections.outbox import Outbox
from greed.eventstore.projections.projector import Projector
from greed.eventstore.projections.rebuild import Rebuilder
from greed.eventstore.store import EventStore
from greed.games.aggregate import GAME, GameStore
from greed.games.clocks.turn_clocks import Clocks, RunClocks
from greed.games.clocks.uptime import Uptime
from greed.games.jobs import Jobs
from greed.games.projections.lobby import Lobby
from greed.games.projections.packing import packing
from greed.games.projections.retention import Retention
from greed.games.queries import GameQueries
from greed.games.reviews import Reviews
from greed.games.service import GameCommands
from greed.redis_link.clock import StoreClock
from greed.redis_link.link import CONNECTIONS, RedisLink
from greed.redis_link.urls import is_cluster, link_to
from greed.settings import Settings, SetupError, read_settings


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


def build_service(
    settings: Settings,
    link: RedisLink,
    queue: RedisLink,
    clock: Clock | None = None,
    uptime: Uptime | None = None,
) -> Service:
    clock = clock or StoreClock(link)
    uptime = uptime or Uptime(link, clock)
    outbox, jobs, feed = Outbox(link), Jobs(queue), Feed(link)
    store = EventStore(link, outbox, GAME)
    handler = CommandHandler(store, clock, RunClocks(uptime), jobs.queue_ai_turn)
    account_store = EventStore(link, outbox, ACCOUNT)
    lists, standings = GameLists(link, account_store, store), Standings(link)
    delivery = Delivery(link, store, lists, clock)
    counting = Counting(link, store, standings, lists, clock)
    outbox.projections += [packing(store), delivery.projection, counting.projection]
    projectors = [Projector(link, outbox, projection) for projection in outbox.projections]
    return Service(
        commands=GameCommands(handler),
        queries=GameQueries(store, Lobby(link), feed),
        clocks=Clocks(link, handler, uptime),
        reviews=Reviews(link, store, jobs),
        accounts=Accounts(link, CommandHandler(account_store, clock, AccountCommand())),
        game_lists=lists,
        notices=Notices(link, feed, clock),
        standings=standings,
        counting=counting,
        retention=Retention(link, store, outbox, clock, settings.retention_days, counting.release),
        store=store,
        outbox=outbox,
        projectors=projectors,
        rebuilder=Rebuilder(link, outbox, [account_store, store], projectors),
        jobs=jobs,
        feed=feed,
        games_link=link,
        queue_link=queue,
        clock=clock,
    )


def service_at(settings: Settings) -> Service:
    """On the Redis that the settings name. It connects only when it is first used."""
    if settings.redis_url is None:
        raise SetupError("Set GREED_REDIS_URL to the Redis that holds the games.")
    load_tables(settings)
    games = named_link("GREED_REDIS_URL", settings.redis_url, settings.redis_connections)
    if is_cluster(settings.queue_url or settings.redis_url):
        raise SetupError(
            "RQ cannot run on Redis Cluster. Set GREED_QUEUE_URL to a single Redis for the queue."
        )
    queue = games
    if settings.queue_url:
        queue = named_link("GREED_QUEUE_URL", settings.queue_url, settings.redis_connections)
    return build_service(settings, games, queue)


def load_tables(settings: Settings) -> None:
    try:
        use_tables(settings.tables_dir)
    except ValueError as error:
        raise SetupError(f"GREED_TABLES_DIR: {error}") from None


def offline_service(link: RedisLink) -> Service:
    """For export, import and rebuild, which use no queue and no setting."""
    return build_service(read_settings({}), link, link)


def named_link(setting: str, url: str, connections: int = CONNECTIONS) -> RedisLink:
    try:
        return link_to(url, connections)
    except ValueError as error:
        raise SetupError(f"{setting} is not a Redis URL: {error}.") from None
