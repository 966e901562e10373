"""Decides who may read the metrics and the readiness check, which have no token or rate limit."""

from collections.abc import Sequence
from ipaddress import IPv4Network, IPv6Network, ip_address
from wsgiref.types import WSGIEnvironment

_PROXY_HEADERS = ("HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP")


def is_monitor(environ: WSGIEnvironment, listed: Sequence[IPv4Network | IPv6Network]) -> bool:
    """Return whether the client is `listed`, or asks this node directly from a private address."""
    try:
        client = ip_address(environ.get("REMOTE_ADDR", ""))
    except ValueError:  # A Unix socket has no address, and a proxy may send any text as one.
        return not _is_proxied(environ)
    client = getattr(client, "ipv4_mapped", None) or client
    return any(client in each for each in listed) or not (client.is_global or _is_proxied(environ))


def _is_proxied(environ: WSGIEnvironment) -> bool:
    """Look for any proxy's marks, trusted or not. A client can add them but cannot remove them.

    By default nginx adds no header. Its older releases give themselves away by speaking HTTP/1.0.
    """
    return environ.get("SERVER_PROTOCOL") == "HTTP/1.0" or any(
        name.startswith(_PROXY_HEADERS) for name in environ
    )
