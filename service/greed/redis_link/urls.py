"""Makes a `RedisLink` from a URL.

`urlsplit` takes the URL apart, and redis-py's `parse_url` reads each part. That cannot read the
whole URL, because it knows no lists of hosts for Cluster and Sentinel. It also accepts mistakes
that would show only on connecting, or never, so this module checks the options.
"""

import inspect
import ssl
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from redis import Redis, RedisCluster, Sentinel, exceptions
from redis.backoff import ConstantBackoff, NoBackoff
from redis.cluster import REDIS_ALLOWED_KEYS, ClusterNode
from redis.connection import SSLConnection, parse_url
from redis.retry import Retry

from greed.redis_link.link import CONNECTIONS, RedisLink
from greed.redis_link.pools import Pool, SentinelPool

TIMEOUT = 2.0

Options = dict[str, Any]
Address = tuple[str, int]

_SCHEMES = {"unix"} | {
    f"{scheme}{kind}" for scheme in ("redis", "rediss") for kind in ("", "+cluster", "+sentinel")
}
_UNESCAPED = "%:/?#@&=+,"
_HOW_TO_ESCAPE = "in a password, write / ? # & and % as %2F %3F %23 %26 and %25"
_OPTIONS = {
    *(name for name in inspect.signature(SSLConnection).parameters if name.startswith("ssl_")),
    *("db", "username", "password", "client_name", "lib_name", "lib_version", "max_connections"),
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive", "socket_read_size"),
    *("health_check_interval", "retry_on_timeout", "retry_on_error", "encoding", "encoding_errors"),
}
_OPTIONS_BY_KIND = {
    "": _OPTIONS,
    "cluster": _OPTIONS & set(REDIS_ALLOWED_KEYS),
    "sentinel": _OPTIONS | {"sentinel_username", "sentinel_password"},
}
_DEFAULTS: Options = {
    "socket_connect_timeout": 1.0,
    "protocol": 2,
    # One resend covers a pooled connection that has died. A timeout is not worth a second wait.
    "retry": Retry(NoBackoff(), 1, supported_errors=(exceptions.ConnectionError,)),
    "driver_info": None,  # CLIENT SETINFO would be one more permission to grant.
}


def is_cluster(url: str) -> bool:
    return url.partition("://")[0].endswith("+cluster")


def without_credentials(url: str) -> str:
    scheme, separator, rest = url.partition("://")
    before_query = rest.partition("?")[0]
    return scheme + separator + before_query.rpartition("@")[2]


def link_to(
    url: str, connections: int = CONNECTIONS, strict: bool = False, timeout: float = TIMEOUT
) -> RedisLink:
    """Return a link to the Redis at `url`. It connects when it is first used.

    It waits `timeout` seconds for a reply, unless the URL has a `socket_timeout`.
    Raises ValueError for a bad URL, with a message that never quotes a password.
    """
    scheme, kind, login, hosts, path, query = _parts(url)
    if kind == "sentinel":
        primary, _, path = path.strip("/").partition("/")
        if not primary:
            raise ValueError("it must look like redis+sentinel://host:26379,host:26379/primary")
    if scheme == "unix" and not path:
        raise ValueError("it must look like unix:///path/to/redis.sock")
    if scheme != "unix" and not (path.strip("/") or "0").isdecimal():
        raise ValueError("its database must be a number")

    defaults: Options = {**_DEFAULTS, "socket_timeout": timeout}
    options = defaults | _options(scheme, kind, login, path, query)
    database = options.get("db", 0)
    connections = min(connections, options.get("max_connections") or connections)
    # The link keeps commands to `connections`. Subscriptions take theirs from the same pool.
    options["max_connections"] = connections + 16
    connect: Callable[[], Redis | RedisCluster]
    if scheme == "unix":
        connect = partial(_single_client, options)
    elif kind == "sentinel":
        connect = partial(_sentinel_client, _addresses(hosts, 26379), unquote(primary), options)
    elif kind == "cluster":
        if options.pop("db", 0):
            raise ValueError("its database must be 0, the only one that a Cluster has")
        connect = partial(_cluster_client, _addresses(hosts, 6379), options)
    else:
        named = hosts if hosts.partition(":")[0] else f"localhost{hosts}"
        (host, port), *more = _addresses(named, 6379)
        if more:
            raise ValueError("its address must be one host:port")
        connect = partial(_single_client, options | {"host": host, "port": port})
    return RedisLink(connect, database, connections, strict)


def _parts(url: str) -> tuple[str, str, str, str, str, str]:
    """Return a URL's scheme, kind, login with its @, hosts, path and query."""
    prefix, separator, _ = url.partition("://")
    if not separator or prefix not in _SCHEMES:
        raise ValueError(
            "it must start with redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://"
        )
    scheme, _, kind = prefix.partition("+")
    # `urlsplit` allows brackets only around a single IPv6 address, and not in a password or a list.
    parts = urlsplit(quote(url, safe=_UNESCAPED))
    login, at, hosts = parts.netloc.rpartition("@")
    # An unescaped password spills into the host, the path or the query, which errors do quote.
    spilled = ":" in hosts if scheme == "unix" else "@" in parts.path
    if spilled or "#" in url or "@" in parts.query.partition("=")[0]:
        raise ValueError(f"it is cut short by a character that is not escaped; {_HOW_TO_ESCAPE}")
    return scheme, kind, login + at, unquote(hosts), parts.path, parts.query


def _addresses(hosts: str, default_port: int) -> list[Address]:
    try:
        parsed = [parse_url(f"redis://{host}") for host in hosts.split(",")]
        return [(p["host"].encode("idna").decode(), p.get("port") or default_port) for p in parsed]
    except (KeyError, ValueError):
        raise ValueError("its addresses must look like host:port") from None


def _options(scheme: str, kind: str, login: str, path: str, query: str) -> Options:
    """Return redis-py's arguments for everything in a URL but its hosts."""
    query = query.replace("+", "%2B")  # A + stands for a space only in a web form.
    for name, text in parse_qsl(query, keep_blank_values=True):
        if name not in _OPTIONS_BY_KIND[kind]:
            # What looks like an odd option may be the rest of a password.
            is_a_word = name.islower() and name.replace("_", "").isalpha() and len(name) <= 40
            hint = f", {name}" if is_a_word and text and "@" not in text else f"; {_HOW_TO_ESCAPE}"
            raise ValueError(f"it has an option that does not apply{hint}")
    try:
        options: Options = parse_url(f"{scheme}://{login}/{path.lstrip('/')}?{query}")
    except ValueError as error:
        raise ValueError(f"its options are not valid: {str(error).rstrip('.')}") from None
    for name, value in options.items():
        if name.startswith("ssl_") and scheme != "rediss":
            raise ValueError(f"its option {name} needs TLS, so it must start with rediss")
        if problem := _problem_with(name, value, options):
            raise ValueError(f"its option {name} {problem}")
    return options


def _problem_with(name: str, value: Any, options: Options) -> str | None:
    match name:
        case "ssl_keyfile" if "ssl_certfile" not in options:
            return "needs ssl_certfile as well"
        case "ssl_ca_certs" | "ssl_ca_path" | "ssl_certfile" | "ssl_keyfile":
            return None if Path(value).exists() else f"names {value!r}, which does not exist"
        case "ssl_cert_reqs" if value not in ("none", "optional", "required"):
            return "must be none, optional or required"
        case "ssl_min_version":
            return None if value in list(ssl.TLSVersion) else "must be 771 (TLS 1.2) or 772 (1.3)"
    if isinstance(value, int | float) and not 0 <= value < 1e9:
        return "has a value that is not valid"
    return None


def _single_client(options: Options) -> Redis:
    return Redis.from_pool(Pool(**options))


def _cluster_client(nodes: list[Address], options: Options) -> RedisCluster:
    options = {**options, "retry": Retry(ConstantBackoff(0.05), 1)}
    return RedisCluster(
        startup_nodes=[ClusterNode(host, port) for host, port in nodes],
        dynamic_startup_nodes=False,
        connection_pool_class=Pool,
        **options,
    )


def _sentinel_client(sentinels: list[Address], primary: str, options: Options) -> Redis:
    options = dict(options)
    tls = options.pop("connection_class", None) is SSLConnection
    sentinel_options = {
        **_DEFAULTS,
        **{name: value for name, value in options.items() if name.startswith("ssl_")},
        # Sentinels are asked one after another, and a silent one must not use up a request's time.
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "ssl": tls,
        "username": options.pop("sentinel_username", None),
        "password": options.pop("sentinel_password", None),
    }
    client: Redis = Sentinel(sentinels, sentinel_kwargs=sentinel_options).master_for(
        primary, connection_pool_class=SentinelPool, ssl=tls, **options
    )
    return client
