"""From a Redis URL to a link: a single server, a Cluster, or a primary watched by Sentinel."""

import contextlib
import time
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from redis import Redis, RedisCluster, Sentinel
from redis.backoff import ConstantBackoff, NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.retry import Retry
from redis.sentinel import SentinelConnectionPool

from greed.redis_link.errors import FAILURES
from greed.redis_link.link import CONNECTIONS, RedisLink

_TIMEOUTS: dict[str, Any] = {"socket_timeout": 2.0, "socket_connect_timeout": 1.0}
_SCHEMES = "redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://"
_ASK_SENTINEL_SECONDS = 0.25
_REST_SECONDS = 5.0


class _FollowingPool(SentinelConnectionPool):
    """Leaves a primary that has been replaced but still answers: all that it takes is lost.

    redis-py asks Sentinel only when it makes a connection.
    """

    _ask_at = 0.0

    def get_connection(self, *args: Any, **options: Any) -> Any:
        if time.monotonic() >= self._ask_at:
            self._ask_at = time.monotonic() + _REST_SECONDS
            with contextlib.suppress(*FAILURES):  # Play goes on without the Sentinels.
                self.get_master_address()  # type: ignore[no-untyped-call]
                self._ask_at = time.monotonic() + _ASK_SENTINEL_SECONDS
        return super().get_connection(*args, **options)


def is_cluster(url: str) -> bool:
    return url.partition("://")[0].endswith("+cluster")


def without_credentials(url: str) -> str:
    scheme, separator, rest = url.rpartition("://")
    return scheme + separator + rest.rpartition("@")[2].partition("?")[0]


def link_to(url: str) -> RedisLink:
    """Raises ValueError for a URL that cannot be understood. Connects only when first used."""
    scheme = url.partition("://")[0]
    # One resend covers a pooled connection that has died. A timeout is not worth a second wait.
    resend = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,))
    options = {**_TIMEOUTS, "protocol": 2, "retry": resend, "max_connections": CONNECTIONS * 2}
    if scheme in ("redis", "rediss", "unix"):
        if fixed := {"decode_responses", "protocol"} & parse_qs(url.partition("?")[2]).keys():
            raise ValueError(f"it must not set {min(fixed)}")
        try:
            database = parse_url(url).get("db", 0)
            Redis.from_url(url, **options).connection_pool.make_connection()
        except (ValueError, TypeError):
            # The library's own message can quote part of a password.
            raise ValueError("its port or one of its options is not valid") from None
        return RedisLink(lambda: Redis.from_url(url, **options), database)
    if scheme not in ("redis+cluster", "rediss+cluster", "redis+sentinel", "rediss+sentinel"):
        raise ValueError(f"it must start with {_SCHEMES}")

    parts = urlsplit(url)
    tls = scheme.startswith("rediss")
    options |= {
        "ssl": tls,
        "username": unquote(parts.username or "") or None,
        "password": unquote(parts.password or "") or None,
    }
    hosts = parts.netloc.rpartition("@")[2]
    if is_cluster(url):
        nodes = _addresses(hosts, 6379)
        options["retry"] = Retry(ConstantBackoff(0.05), 1)
        return RedisLink(
            lambda: RedisCluster(
                startup_nodes=[ClusterNode(host, port) for host, port in nodes],
                dynamic_startup_nodes=False,
                **options,
            )
        )

    name, _, database = parts.path.strip("/").partition("/")
    if not name or not (database or "0").isdecimal():
        raise ValueError("it must look like redis+sentinel://host:26379,host:26379/primary-name")
    sentinels = _addresses(hosts, 26379)
    asking = {
        # Sentinels are asked one after another, and a silent one must not use up a request.
        **dict.fromkeys(_TIMEOUTS, 0.5),
        "protocol": 2,
        "ssl": tls,
        "retry": resend,
        "password": parse_qs(parts.query).get("sentinel_password", [None])[0],
    }
    watchers: Any = Sentinel(sentinels, sentinel_kwargs=asking)
    db = int(database or 0)
    options["connection_pool_class"] = _FollowingPool
    return RedisLink(lambda: watchers.master_for(name, db=db, **options), db)


def _addresses(hosts: str, default_port: int) -> list[tuple[str, int]]:
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    try:
        found = [(a.hostname, a.port or default_port) for a in addresses if a.hostname]
    except ValueError:
        found = []
    if len(found) < len(addresses):
        raise ValueError("its hosts must look like host:port,host:port")
    return found
