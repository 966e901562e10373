"""Webhook URLs, and the operator's list of the hosts that they may name.

A URL is split once, by a strict pattern. The list is checked against those parts, and the worker
connects to the same parts, so there is no second parser that could read the URL differently.
"""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple

from greed.rules.refusals import InvalidRequest

MAX_URL = 2000

_DEFAULT_PORTS = {"http": 80, "https": 443}
_URL = re.compile(r"(https?)://([^/?#]*)([^#]*)", re.IGNORECASE)
_PRINTABLE_ASCII = re.compile(r"[!-~]*")
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:]+)\]|([a-z0-9_.-]+?)\.?)(?::([0-9]{1,5}))?")
# The last label starts with a letter, because resolvers read `127.1` and `0x7f.1` as addresses.
_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9_-]{0,62}")


class WebhookUrl(NamedTuple):
    """`host` is in lower case, without brackets or a trailing dot. `path` includes the query."""

    https: bool
    host: str
    port: int
    path: str

    @property
    def authority(self) -> str:
        """The host and port as they are written in a `Host` header."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        default = _DEFAULT_PORTS["https" if self.https else "http"]
        return host if self.port == default else f"{host}:{self.port}"


class AllowedHost(NamedTuple):
    """One entry of GREED_WEBHOOK_HOSTS. Without a `port`, it allows every port."""

    host: str
    port: int | None
    wildcard: bool

    def allows(self, url: WebhookUrl) -> bool:
        matches = url.host.endswith(f".{self.host}") if self.wildcard else url.host == self.host
        return matches and self.port in (None, url.port)


def parse_allowed_host(entry: str) -> AllowedHost:
    """Read an entry such as `example.com:8443` or `*.example.com`, or raise ValueError."""
    host, port = _split_authority(entry.removeprefix("*."))
    wildcard = entry.startswith("*.")
    if wildcard and not _NAME.fullmatch(host):
        raise ValueError("an address has no subdomains")
    return AllowedHost(host, port, wildcard)


def parse_url(text: str) -> WebhookUrl:
    """Split a URL, or raise InvalidRequest. Errors never quote it, since it may hold a token."""
    if len(text) > MAX_URL:
        raise _refused(f"Must have at most {MAX_URL} characters.")
    if not _PRINTABLE_ASCII.fullmatch(text):
        raise _refused(
            "Must be ASCII with no spaces. Percent-encode the path, and give the host in punycode."
        )
    if not (parts := _URL.fullmatch(text)):
        raise _refused("Must start with https://, and have no #fragment.")
    scheme, authority, path = parts[1].lower(), parts[2], parts[3]
    if "@" in authority:
        raise _refused("Must not have a user name or a password. The signature proves who sent it.")
    try:
        host, port = _split_authority(authority)
    except ValueError:
        raise _refused("Must have a valid host, and a port from 1 to 65535 or none.") from None
    path = path if path.startswith("/") else f"/{path}"
    return WebhookUrl(scheme == "https", host, port or _DEFAULT_PORTS[scheme], path)


def allowed_url(text: str, hosts: Iterable[AllowedHost]) -> WebhookUrl:
    """Split a URL that webhooks may be sent to. Raise InvalidRequest for any other."""
    url = parse_url(text)
    if not any(entry.allows(url) for entry in hosts):
        raise _refused("Its host and port are not on the list.")
    if not (url.https or _is_loopback(url.host)):
        raise _refused("Must start with https://, unless the host is on loopback.")
    return url


def _refused(reason: str) -> InvalidRequest:
    rule = (
        "Webhooks go only to the hosts that this service's operator lists in GREED_WEBHOOK_HOSTS."
    )
    return InvalidRequest(f"{reason} {rule}", field="url")


def _split_authority(text: str) -> tuple[str, int | None]:
    """Return the host in its one standard spelling, and the port. Raise ValueError if invalid."""
    if not (text.isascii() and (parts := _AUTHORITY.fullmatch(text.lower()))):
        raise ValueError("not a host")
    ipv6, host, port = parts.groups()
    if port and not 1 <= int(port) <= 65535:
        raise ValueError("not a port")
    if ipv6:
        host = str(IPv6Address(ipv6))
    elif not _NAME.fullmatch(host):
        host = str(IPv4Address(host))
    return host, int(port) if port else None


def _is_loopback(host: str) -> bool:
    return host == "localhost" if _NAME.fullmatch(host) else ip_address(host).is_loopback
