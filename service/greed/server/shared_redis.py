"""The Redis that GREED_REDIS_URL names."""

import time

from redis.exceptions import BusyLoadingError

from greed.games.service import Service
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink
from greed.redis_link.urls import is_cluster, link_to, without_credentials
from greed.settings import Settings, SetupError
from greed.wiring import build_service


def service_at(settings: Settings) -> Service:
    """Connects only when it is first used."""
    assert settings.redis_url
    games = _link("GREED_REDIS_URL", settings.redis_url)
    if is_cluster(settings.queue_url or settings.redis_url):
        raise SetupError(
            "RQ cannot run on Redis Cluster. Set GREED_QUEUE_URL to a single Redis for the queue."
        )
    queue = _link("GREED_QUEUE_URL", settings.queue_url) if settings.queue_url else games
    return build_service(settings, games, queue)


def reached_service(settings: Settings) -> Service:
    service = service_at(settings)
    for name, url in [
        ("GREED_REDIS_URL", settings.redis_url),
        ("GREED_QUEUE_URL", settings.queue_url),
    ]:
        if url:
            reached_link(url, name).close()
    return service


def reached_link(url: str, name: str = "GREED_REDIS_URL") -> RedisLink:
    link = _link(name, url)
    if cause := unreachable(link):
        raise SetupError(f"Cannot reach {name} ({without_credentials(url)}): {cause}")
    return link


def unreachable(link: RedisLink) -> str | None:
    """Why the Redis does not answer, if it does not. One that is loading its data is waited for."""
    while True:
        try:
            with link as redis:
                redis.ping()
        except (StoreUnavailable, StoreError) as error:
            if not isinstance(error.__cause__, BusyLoadingError):
                return " ".join(str(error.__cause__).split())
            time.sleep(0.1)
        else:
            return None


def _link(name: str, url: str) -> RedisLink:
    try:
        return link_to(url)
    except ValueError as error:
        raise SetupError(f"{name} is not a Redis URL: {error}.") from None
