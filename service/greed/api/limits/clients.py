"""Who a request is from, as far as the limits go."""

import ipaddress
from functools import lru_cache

from flask import request


def current_client() -> str:
    """Every limit, share and queue knows a client by this name alone."""
    return trusted_account() or client_at(request.remote_addr or "")


def trusted_account() -> str | None:
    """Set when the request has the key of an account that the operator has named."""
    account: str | None = request.environ.get("greed.trusted_account")
    return account


@lru_cache(maxsize=4096)
def client_at(address: str) -> str:
    """One subscriber commonly has a whole IPv6 /64, so that counts as one client."""
    if address.startswith("[") or address.count(":") == 1:  # Some proxies add the port.
        address = address.rpartition(":")[0].strip("[]")
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
