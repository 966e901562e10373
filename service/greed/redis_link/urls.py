"""Makes a `RedisLink` from a URL.

redis-py reads the URL. This module adds what it lacks: lists of hosts for Cluster and Sentinel,
and errors for mistakes that it would ignore or report only on connecting.
"""

import inspect
import re
import ssl
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, unquote

from redis import Redis, RedisCluster, Sentinel, exceptions
from redis.backoff import ConstantBackoff, NoBackoff
from redis.cluster import REDIS_ALLOWED_KEYS, ClusterNode
from redis.connection import SSLConnection, parse_url
from redis.retry import Retry

from greed.redis_link.link import CONNECTIONS, RedisLink
from greed.redis_link.pools import Pool, SentinelPool

Options = dict[str, Any]
Address = tuple[str, int]

_URL = re.compile(
    r"(?P<scheme>unix(?=:)|rediss?)(?:\+(?P<kind>cluster|sentinel))?://"
    r"(?P<login>[^/?]*@)?(?P<hosts>[^/?]*)(?P<path>[^?]*)\??(?P<query>.*)"
)
_SCHEMES = "redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://"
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
    "socket_timeout": 2.0,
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


def link_to(url: str, connections: int = CONNECTIONS) -> RedisLink:
    """Return a link to the Redis at `url`. It connects when it is first used.

    Raises ValueError for a bad URL, with a message that never quotes a password.
    """
    if not (parts := _URL.fullmatch(url)):
        raise ValueError(f"it must start with {_SCHEMES}")
    scheme, kind, login, hosts, path, query = parts.groups("")
    # An unescaped password spills into the host, the path or the query, which errors do quote.
    spilled = ":" in hosts if scheme == "unix" else "@" in path
    if spilled or "#" in url or "@" in query.partition("=")[0]:
        raise ValueError(f"it is cut short by a character that is not escaped; {_HOW_TO_ESCAPE}")
    if kind == "sentinel":
        primary, _, path = path.strip("/").partition("/")
        if not primary:
            raise ValueError("it must look like redis+sentinel://host:26379,host:26379/primary")
    if scheme == "unix" and not path:
        raise ValueError("it must look like unix:///path/to/redis.sock")
    if scheme != "unix" and not re.fullmatch(r"/*\d*/*", path):
        raise ValueError("its database must be a number")

    options = _DEFAULTS | _options(scheme, kind, login, path, query)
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
        (host, port), *more = _addresses(re.sub(r"^(?=:|$)", "localhost", hosts), 6379)
        if more:
            raise ValueError("its address must be one host:port")
        connect = partial(_single_client, options | {"host": host, "port": port})
    return RedisLink(connect, database, connections)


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
            safe = text and "@" not in text and re.fullmatch("[a-z_]{1,40}", name)
            hint = f", {name}" if safe else f"; {_HOW_TO_ESCAPE}"
            raise ValueError(f"it has an option that does not apply{hint}")
    login = quote(login, safe=":@%")  # Or brackets in a password would be read as an IPv6 address.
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
