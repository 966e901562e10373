"""Builds the service from its parts, for the API, the workers, the commands and the tests alike."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from greed.accounts.aggregate import ACCOUNT, ACCOUNT_STORAGE
from greed.accounts.game_lists import GameLists
from greed.accounts.notices import Notices
from greed.accounts.removal import Removal
from greed.accounts.results.events import RESULTS, RESULTS_STORAGE
from greed.accounts.results.projection import StandingsProjection
from greed.accounts.results.service import Results
from greed.accounts.results.standings import Standings
from greed.accounts.service import AccountService
from greed.accounts.webhooks.store import Webhooks
from greed.accounts.webhooks.urls import AllowedHost
from greed.ai.advice import use_tables
from greed.eventstore import Clock, CommandHandler, EventStore, Outbox, Rebuilder
from greed.eventstore.live.feed import Feed
from greed.games.aggregate import GAME, GAME_STORAGE, GameStore
from greed.games.clocks.turn_clocks import Clocks
from greed.games.clocks.uptime import Uptime
from greed.games.jobs import Jobs
from greed.games.projections.lobby import Lobby
from greed.games.projections.packing import packing
from greed.games.projections.retention import Retention
from greed.games.queries import GameQueries
from greed.games.reviews import Reviews
from greed.games.service import GameService
from greed.redis_link.clock import StoreClock
from greed.redis_link.link import RedisLink
from greed.redis_link.urls import is_cluster, link_to
from greed.settings import Settings, SetupError, read_settings


@dataclass(frozen=True)
class Service:
    games: GameService
    queries: GameQueries
    clocks: Clocks
    reviews: Reviews
    accounts: AccountService
    game_lists: GameLists
    notices: Notices
    webhooks: Webhooks
    webhook_hosts: tuple[AllowedHost, ...]
    standings: Standings
    results: Results
    removal: Removal
    retention: Retention
    store: GameStore
    outbox: Outbox
    rebuilder: Rebuilder
    jobs: Jobs
    feed: Feed
    games_link: RedisLink
    queue_link: RedisLink
    clock: Clock

    def unreadable(self) -> dict[str, list[str]]:
        """Return the ids that could not be read, under "game" and "account"."""
        accounts = (
            self.accounts.store.log.unreadable.ids() | self.results.store.log.unreadable.ids()
        )
        return {"game": sorted(self.store.log.unreadable.ids()), "account": sorted(accounts)}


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
    store = EventStore(link, outbox, GAME, GAME_STORAGE)
    account_store = EventStore(link, outbox, ACCOUNT, ACCOUNT_STORAGE)
    handler = CommandHandler(store, clock)
    accounts = AccountService(CommandHandler(account_store, clock))

    lists = GameLists(store)
    webhooks = Webhooks(link, clock)
    notices = Notices(store, lists, feed, clock, webhooks.wake)
    result_store = EventStore(link, outbox, RESULTS, RESULTS_STORAGE)
    standings = StandingsProjection(result_store)
    results = Results(result_store, standings, store, accounts, clock)
    removal = Removal(store, account_store, lists, results)
    outbox.consumers += [
        packing(store),
        lists.projection,
        notices.reactor,
        results.reactor,
        standings.consumer,
    ]

    return Service(
        games=GameService(handler, uptime, jobs, accounts.find),
        queries=GameQueries(store, Lobby(link), feed),
        clocks=Clocks(handler, uptime),
        reviews=Reviews(store, jobs),
        accounts=accounts,
        game_lists=lists,
        notices=notices,
        webhooks=webhooks,
        webhook_hosts=settings.webhook_hosts,
        standings=Standings(standings, accounts),
        results=results,
        removal=removal,
        retention=Retention(store, outbox, clock, settings.retention_days, removal.release),
        store=store,
        outbox=outbox,
        rebuilder=Rebuilder(outbox, [account_store, store]),
        jobs=jobs,
        feed=feed,
        games_link=link,
        queue_link=queue,
        clock=clock,
    )


def service_at(settings: Settings) -> Service:
    """Build the service on the Redis that the settings name. It connects when it is first used."""
    if settings.redis_url is None:
        raise SetupError("Set GREED_REDIS_URL to the Redis that holds the games.")
    load_tables(settings)
    link = partial(named_link, connections=settings.redis_connections)
    games = link("GREED_REDIS_URL", settings.redis_url, strict=settings.strict_durability)
    if is_cluster(settings.queue_url or settings.redis_url):
        raise SetupError(
            "RQ cannot run on Redis Cluster. Set GREED_QUEUE_URL to a single Redis for the queue."
        )
    queue = link("GREED_QUEUE_URL", settings.queue_url) if settings.queue_url else games
    return build_service(settings, games, queue)


def load_tables(settings: Settings) -> None:
    try:
        use_tables(settings.tables_dir)
    except ValueError as error:
        raise SetupError(f"GREED_TABLES_DIR: {error}") from None


def offline_service(link: RedisLink) -> Service:
    """Build the service for commands such as export, which use no queue and no setting."""
    return build_service(read_settings({}), link, link)


def named_link(setting: str, url: str, **options: Any) -> RedisLink:
    """Return `link_to(url, **options)`, or raise SetupError naming the `setting`."""
    try:
        return link_to(url, **options)
    except ValueError as error:
        raise SetupError(f"{setting} is not a Redis URL: {error}.") from None
