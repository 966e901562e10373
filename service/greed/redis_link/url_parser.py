"""What a Redis URL says: a single server, a Cluster, or a primary watched by Sentinel."""

import inspect
import re
import ssl
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.cluster import REDIS_ALLOWED_KEYS
from redis.connection import URL_QUERY_ARGUMENT_PARSERS, SSLConnection

_SCHEMES = "redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://"
_TLS_OPTIONS = {name for name in inspect.signature(SSLConnection).parameters if "ssl_" in name}
_TLS_PATHS = ("ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile")
_OPTIONS = _TLS_OPTIONS | {
    *("db", "username", "password", "client_name", "lib_name", "lib_version", "max_connections"),
    *("socket_timeout", "socket_connect_timeout", "socket_keepalive", "socket_read_size"),
    *("health_check_interval", "retry_on_timeout", "retry_on_error"),
    *("encoding", "encoding_errors"),
}
_OPTIONS_BY_KIND = {
    "": _OPTIONS,
    "cluster": _OPTIONS & set(REDIS_ALLOWED_KEYS),
    "sentinel": _OPTIONS | {"sentinel_username", "sentinel_password"},
}
_ESCAPE = "in a password, write / ? # & and % as %2F %3F %23 %26 and %25"


@dataclass(frozen=True, repr=False)
class RedisUrl:
    kind: str
    tls: bool
    hosts: list[tuple[str, int]]
    socket_path: str | None
    primary_name: str | None
    database: int
    options: dict[str, Any]


def parse(url: str) -> RedisUrl:
    """Raises ValueError for any part that is not understood, and never quotes a password."""
    scheme = re.match(r"(?:unix|(rediss?)(?:\+(cluster|sentinel))?)://", url)
    if not scheme:
        raise ValueError(f"it must start with {_SCHEMES}")
    kind, tls, unix = scheme[2] or "", scheme[1] == "rediss", scheme[1] is None
    login, _, hosts = (authority := re.split("[/?#]", url[scheme.end() :])[0]).rpartition("@")
    parts = urlsplit("//host" + url[scheme.end() + len(authority) :])
    if "#" in url or (not unix and "@" in parts.path) or "@" in parts.query.partition("=")[0]:
        raise ValueError(f"it is cut short by a character that is not escaped; {_ESCAPE}")

    options = _options(parts.query, _OPTIONS_BY_KIND[kind], tls)
    username, _, password = map(unquote, login.partition(":"))
    options |= {k: v for k, v in [("username", username), ("password", password)] if v}
    path, name = unquote(parts.path), None
    if unix:
        if not path:
            raise ValueError("it must look like unix:///path/to/redis.sock")
        return RedisUrl(kind, tls, [], path, None, options.pop("db", 0), options)
    if kind == "sentinel":
        name, _, path = path.strip("/").partition("/")
        if not name:
            raise ValueError("it must look like redis+sentinel://host:26379,host:26379/primary")
    if not (number := path.strip("/") or "0").isdecimal():
        raise ValueError("its database must be a number")
    database = options.pop("db", int(number))
    if database and kind == "cluster":
        raise ValueError("its database must be 0, the only one that a Cluster has")
    return RedisUrl(kind, tls, _hosts(hosts, kind), None, name, database, options)


def _options(query: str, known: set[str], tls: bool) -> dict[str, Any]:
    options: dict[str, Any] = {}
    # A + stands for a space only in a web form.
    for name, text in parse_qsl(query.replace("+", "%2B"), keep_blank_values=True):
        if name not in known:
            if text and re.fullmatch("[a-z_]{1,40}", name) and "@" not in text:
                raise ValueError(f"it has an option that does not apply, {name}")
            raise ValueError(f"it has an option that does not apply; {_ESCAPE}")
        if not text:
            continue
        if name in _TLS_OPTIONS and not tls:
            raise ValueError(f"its option {name} needs TLS, so it must start with rediss")
        if name in _TLS_PATHS and not Path(text).exists():
            raise ValueError(f"its {name}, {text!r}, does not exist")
        try:
            read: Any = URL_QUERY_ARGUMENT_PARSERS.get(name, str)
            options[name] = value = read(text)
            if type(value) in (int, float) and name != "ssl_min_version" and not 0 <= value < 1e9:
                raise ValueError
        except (TypeError, ValueError):
            raise ValueError(f"its option {name} has a value that is not valid") from None
    if options.get("ssl_cert_reqs", "none") not in ("none", "optional", "required"):
        raise ValueError("its option ssl_cert_reqs must be none, optional or required")
    if "ssl_keyfile" in options and "ssl_certfile" not in options:
        raise ValueError("its option ssl_keyfile needs ssl_certfile as well")
    if "ssl_min_version" in options and options["ssl_min_version"] not in list(ssl.TLSVersion):
        raise ValueError("its option ssl_min_version must be 771 for TLS 1.2, or 772 for 1.3")
    return options


def _hosts(hosts: str, kind: str) -> list[tuple[str, int]]:
    default_port = 26379 if kind == "sentinel" else 6379
    try:
        addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
        found = [(unquote(a.hostname or ""), a.port or default_port) for a in addresses]
        for host, _ in found:
            host.encode("idna")
    except ValueError:
        found = []
    if not kind and len(found) == 1:
        return [(found[0][0] or "localhost", found[0][1])]
    if not kind:
        raise ValueError("its address must look like host:port")
    if not (found and all(host for host, _ in found)):
        raise ValueError("its hosts must look like host:port,host:port")
    return found
