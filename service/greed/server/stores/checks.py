"""The checks that a command makes of a Redis before it starts to use it."""

import re
from contextlib import ExitStack, closing, suppress

from redis.exceptions import BusyLoadingError

from greed.eventstore.keys import PROBES
from greed.redis_link.errors import StoreError, StoreUnavailable, code_of
from greed.redis_link.health import check_ready, configurations, durability_warnings
from greed.redis_link.link import RedisLink
from greed.redis_link.retry import repeat
from greed.redis_link.urls import is_cluster, link_to, without_credentials
from greed.server.stores.programs import LEAST_VERSION
from greed.settings import SetupError
from greed.support.logs import notice

LEAST_MAXCLIENTS = 20
WHAT_TO_INSTALL = "Install Redis 7.0 or later (https://redis.io/downloads), or Valkey."


def is_too_old(version: str) -> bool:
    return tuple(map(int, re.findall(r"\d+", version))) < LEAST_VERSION


def check_redis(games_url: str, queue_url: str | None = None) -> None:
    """Raise SetupError if the service cannot work on these servers, and warn of lesser faults."""
    if is_cluster(queue_url or games_url):
        raise SetupError(
            "RQ cannot run on Redis Cluster. Set GREED_QUEUE_URL to a single Redis for the queue."
        )
    with ExitStack() as links:
        games = links.enter_context(closing(reached_link(games_url)))
        warnings = _check_server("GREED_REDIS_URL", games, holds_queue=not queue_url)
        if queue_url:
            queue = links.enter_context(closing(reached_link(queue_url, "GREED_QUEUE_URL")))
            warnings += _check_server("GREED_QUEUE_URL", queue, holds_queue=True)
        with suppress(StoreUnavailable):  # A full or read-only Redis may recover, so start.
            check_ready(games, PROBES)
        for warning in dict.fromkeys(warnings + durability_warnings(games)):
            notice(f"Warning: {warning}")


def reached_link(url: str, setting: str = "GREED_REDIS_URL") -> RedisLink:
    """Return a link to a Redis that answers, or raise SetupError naming the `setting`."""
    try:
        link = link_to(url)
    except ValueError as error:
        raise SetupError(f"{setting} is not a Redis URL: {error}.") from None

    def ping() -> None:
        with link as redis:
            redis.ping()

    try:
        repeat("start", ping, retry_if=lambda error: isinstance(error.__cause__, BusyLoadingError))
    except (StoreUnavailable, StoreError) as error:
        where = f"{setting} ({without_credentials(url)})"
        raise SetupError(f"Cannot reach {where}: {error.cause}") from None
    return link


def _check_server(setting: str, link: RedisLink, holds_queue: bool) -> list[str]:
    """Raise SetupError for the wrong kind of server, and return warnings about its settings."""
    warnings = []
    for config in configurations(link):
        if "version" in config and is_too_old(config["version"]):
            raise SetupError(f"{setting} names Redis {config['version']}. {WHAT_TO_INSTALL}")
        if config.get("role") == "slave":
            warnings.append(f"{setting} names a replica, which takes no writes. Name its primary.")
        if (most := int(config.get("maxclients", LEAST_MAXCLIENTS))) < LEAST_MAXCLIENTS:
            warnings.append(f"{setting} has maxclients {most}. Set {LEAST_MAXCLIENTS} or more.")
    _check_topology(setting, link, holds_queue)
    if holds_queue:
        _check_queue_access(setting, link)
    return warnings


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
