"""From a Redis URL to a link, through the redis-py client that suits it."""

from functools import partial
from typing import Any

import hiredis
from redis import Redis, RedisCluster, Sentinel
from redis.backoff import ConstantBackoff, NoBackoff
from redis.cluster import ClusterNode
from redis.connection import Connection, SSLConnection, UnixDomainSocketConnection
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import DataError
from redis.retry import Retry

from greed.redis_link.link import CONNECTIONS, RedisLink
from greed.redis_link.pools import Pool, SentinelPool
from greed.redis_link.url_parser import RedisUrl, parse


class _Packer:
    """redis-py's own encodes each argument in Python first, though hiredis takes them as is."""

    def pack(self, name: str | bytes, *args: Any) -> list[bytes]:
        try:
            return [hiredis.pack_command((*name.split(), *args))]
        except TypeError as error:
            raise DataError(error) from None


# One resend covers a pooled connection that has died. A timeout is not worth a second wait.
_RESEND = Retry(NoBackoff(), 1, supported_errors=(RedisConnectionError,))
_DEFAULTS = {
    "socket_timeout": 2.0,
    "socket_connect_timeout": 1.0,
    "protocol": 2,
    "retry": _RESEND,
    "driver_info": None,  # CLIENT SETINFO would be one more permission to grant.
}


def is_cluster(url: str) -> bool:
    return url.partition("://")[0].endswith("+cluster")


def without_credentials(url: str) -> str:
    scheme, separator, rest = url.partition("://")
    before_query = rest.partition("?")[0]
    return scheme + separator + before_query.rpartition("@")[2]


def link_to(url: str, connections: int = CONNECTIONS) -> RedisLink:
    """Raises ValueError for a URL that cannot be understood. Connects only when first used."""
    parsed = parse(url)
    connections = min(connections, parsed.options.get("max_connections") or connections)
    # The link keeps to `connections`. Subscriptions come from the same pool, beside those.
    options = _DEFAULTS | parsed.options | {"max_connections": connections + 16}
    return RedisLink(partial(_client, parsed, options), parsed.database, connections)


def _client(url: RedisUrl, options: dict[str, Any]) -> Redis | RedisCluster:
    if url.kind == "cluster":
        return _cluster(url, options | {"retry": Retry(ConstantBackoff(0.05), 1)})
    return _watched(url, options) if url.kind == "sentinel" else _single(url, options)


def _single(url: RedisUrl, options: dict[str, Any]) -> Redis:
    where: dict[str, Any]
    if url.socket_path:
        where = {"connection_class": UnixDomainSocketConnection, "path": url.socket_path}
    else:
        [(host, port)] = url.hosts
        kind = SSLConnection if url.tls else Connection
        where = {"connection_class": kind, "host": host, "port": port}
    return Redis.from_pool(Pool(db=url.database, command_packer=_Packer(), **where, **options))


def _cluster(url: RedisUrl, options: dict[str, Any]) -> RedisCluster:
    return RedisCluster(
        startup_nodes=[ClusterNode(host, port) for host, port in url.hosts],
        dynamic_startup_nodes=False,
        connection_pool_class=Pool,
        ssl=url.tls,
        **options,
    )


def _watched(url: RedisUrl, options: dict[str, Any]) -> Redis:
    asking = {
        **_DEFAULTS,
        **{name: value for name, value in options.items() if name.startswith("ssl_")},
        # Sentinels are asked one after another, and a silent one must not use up a request.
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "ssl": url.tls,
        "username": options.get("sentinel_username"),
        "password": options.get("sentinel_password"),
    }
    return Sentinel(url.hosts, sentinel_kwargs=asking).master_for(  # type: ignore[no-any-return]
        url.primary_name or "",
        connection_pool_class=SentinelPool,
        command_packer=_Packer(),
        db=url.database,
        ssl=url.tls,
        **{name: value for name, value in options.items() if not name.startswith("sentinel_")},
    )
