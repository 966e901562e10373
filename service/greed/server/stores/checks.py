"""The checks that a command makes of a Redis before it starts to use it."""

from contextlib import closing, suppress
from typing import Any

from redis.exceptions import BusyLoadingError

from greed.eventstore.keys import PROBES
from greed.redis_link.durability import ACCEPT_THE_RISK, inspect, risk_in
from greed.redis_link.errors import StoreError, StoreUnavailable, code_of
from greed.redis_link.link import RedisLink
from greed.redis_link.retry import repeat
from greed.redis_link.urls import is_cluster, without_credentials
from greed.server.stores.programs import LEAST_VERSION
from greed.settings import Settings, SetupError
from greed.support.logs import notice
from greed.wiring import named_link

LEAST_MAXCLIENTS = 20
IMPORT_TIMEOUT = 120.0  # An import writes each game in one command, and an old one can be huge.


def check_redis(games_url: str, settings: Settings) -> None:
    """Raise SetupError if the service cannot work on its servers, and warn of lesser problems."""
    queue_url = settings.queue_url
    if is_cluster(queue_url or games_url):
        raise SetupError(
            "RQ cannot run on Redis Cluster. Set GREED_QUEUE_URL to a single Redis for the queue."
        )
    with closing(reached_link(games_url, strict=settings.strict_durability)) as games:
        _check_server("GREED_REDIS_URL", games, holds_queue=not queue_url)
        if queue_url:
            with closing(reached_link(queue_url, "GREED_QUEUE_URL")) as queue:
                _check_server("GREED_QUEUE_URL", queue, holds_queue=True)
        check_durability(games, settings)
        with suppress(StoreUnavailable):  # A full or read-only Redis may recover, so start.
            games.check_ready(PROBES)


def check_durability(link: RedisLink, settings: Settings) -> None:
    """Raise SetupError if a primary can lose acknowledged changes, unless the host accepts that."""
    servers = link.servers()
    with link:
        found = {server: inspect(server) for server in servers}
        risks = " ".join(filter(None, (risk_in(*each) for each in found.items())))
    if not settings.strict_durability:
        risks = risks or "Redis is set up safely, but a failover can lose acknowledged moves."
        notice(f"Warning: GREED_DURABILITY is relaxed. {risks}")
    elif risks:
        raise SetupError(f"{risks} {ACCEPT_THE_RISK}")
    elif unchecked := dict.fromkeys(need for each in found.values() for need in each.unchecked()):
        notice(
            f"Warning: Could not check that Redis has {', '.join(unchecked)}. It needs that to "
            "keep every move. To allow the check, grant the user +config|get +acl|dryrun."
        )


def reached_link(url: str, setting: str = "GREED_REDIS_URL", **options: Any) -> RedisLink:
    """Return a link to a Redis that answers, or raise SetupError naming the `setting`."""
    link = named_link(setting, url, **options)

    def ping() -> None:
        with link as redis:
            redis.ping()

    try:
        repeat("start", ping, retry_if=lambda error: isinstance(error.__cause__, BusyLoadingError))
    except (StoreUnavailable, StoreError) as error:
        where = f"{setting} ({without_credentials(url)})"
        raise SetupError(f"Cannot reach {where}: {error.cause}") from None
    return link


def _check_server(setting: str, link: RedisLink, holds_queue: bool) -> None:
    """Raise SetupError for the wrong kind of server, and warn of settings that limit it."""
    for server in link.servers():
        with link:
            found = inspect(server)
        if found.version and found.version < LEAST_VERSION:
            raise SetupError(
                f"{setting} names Redis {found.info['redis_version']}. Install Redis 7.0 or later "
                "(https://redis.io/downloads), or Valkey."
            )
        if found.info.get("role") == "slave":
            notice(f"Warning: {setting} names a replica, which takes no writes. Name its primary.")
        if (most := found.info.get("maxclients", LEAST_MAXCLIENTS)) < LEAST_MAXCLIENTS:
            notice(f"Warning: {setting} has maxclients {most}. Set {LEAST_MAXCLIENTS} or more.")
    _check_topology(setting, link, holds_queue)
    if holds_queue:
        _check_queue_access(setting, link)


def _check_queue_access(setting: str, link: RedisLink) -> None:
    """Raise SetupError if the user may not use RQ's keys, because the AI would then never move."""
    try:
        link.gather([("EXISTS", "rq:queues")])
    except StoreError as error:
        raise SetupError(
            f"The user in {setting} cannot use the job queue. Grant it ~rq:*. {error.cause}"
        ) from None


def _check_topology(setting: str, link: RedisLink, holds_queue: bool) -> None:
    """Raise SetupError if a plain URL names a Sentinel, or a node of a Cluster.

    Both accept the connection. A node then refuses the keys of other nodes, and any command with
    keys in two slots, which RQ needs.
    """
    try:
        link.gather([("EXISTS", *PROBES)] if holds_queue else [("EXISTS", key) for key in PROBES])
    except (StoreError, StoreUnavailable) as error:
        if "unknown command" in error.cause:
            raise SetupError(
                f"{setting} names a server that holds no keys. If it is a Sentinel, start the URL "
                "with redis+sentinel://."
            ) from None
        if code_of(error.__cause__) in ("CROSSSLOT", "MOVED", "CLUSTERDOWN"):
            raise SetupError(
                f"{setting} names a Redis in cluster mode. The games can be on one, under a "
                "redis+cluster:// URL, but RQ cannot: set GREED_QUEUE_URL to a single Redis."
            ) from None
        raise
