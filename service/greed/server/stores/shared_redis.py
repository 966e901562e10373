"""The Redis that GREED_REDIS_URL names."""

import time

from redis.exceptions import BusyLoadingError

from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.redis_link.link import RedisLink
from greed.redis_link.urls import without_credentials
from greed.settings import Settings, SetupError
from greed.wiring import Service, named_link, service_at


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
    link = named_link(name, url)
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
                return error.cause
            time.sleep(0.1)
        else:
            return None
