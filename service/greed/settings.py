"""The operator's settings, read from the environment."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

import platformdirs
from limits import RateLimitItem, parse_many

from greed.accounts.webhooks.urls import AllowedHost, parse_allowed_host
from greed.rules.limits import id_error
from greed.support.text import excerpt

DEFAULT_RATES = {
    "requests": "12000/minute",
    "advice": "300/minute",
    "history": "300/minute",
    "create": "240/minute",
    "streams": "120/minute",
    "accounts": "30/minute",
    "challenges": "20/minute",
    "replays": "30/minute",
    "work": "3000/minute",  # Milliseconds of CPU.
}
PATH_PREFIX = re.compile(r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*")
TRUSTED_FACTOR = 10
_LOG_LEVELS = ("debug", "info", "warning", "error")


class SetupError(Exception):
    """A problem that the operator must fix. Its message is one line that says how."""


@dataclass(frozen=True)
class Settings:
    data_dir: Path
    redis_url: str | None = field(repr=False)
    queue_url: str | None = field(repr=False)
    redis_connections: int
    strict_durability: bool
    rates: Mapping[str, RateLimitItem]
    streams_per_client: int
    trusted_accounts: frozenset[str]
    trusted_proxies: int
    monitors: tuple[IPv4Network | IPv6Network, ...]
    path_prefix: str
    cors_origins: tuple[str, ...]
    lobby: bool
    retention_days: int | None
    api_processes: int
    log_level: str
    tables_dir: Path | None
    webhook_hosts: tuple[AllowedHost, ...]

    @property
    def trusted_rates(self) -> dict[str, RateLimitItem]:
        return {
            name: type(rate)(rate.amount * TRUSTED_FACTOR, rate.multiples)
            for name, rate in self.rates.items()
        }


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    def text(name: str, default: str = "") -> str:
        return environ.get(name, "").strip() or default

    def number(name: str, least: int, most: int) -> int | None:
        if not (given := text(name)):
            return None
        if given.isascii() and given.isdigit() and len(given) < 10 and least <= int(given) <= most:
            return int(given)
        raise SetupError(
            f"{name} must be a whole number from {least} to {most}, not '{excerpt(given)}'."
        )

    def choice(name: str, choices: tuple[str, ...], default: str) -> str:
        if (given := text(name, default).lower()) in choices:
            return given
        raise SetupError(f"{name} must be one of {', '.join(choices)}, not '{excerpt(given)}'.")

    data_dir = environ.get("GREED_DATA_DIR") or platformdirs.user_data_dir("greed")
    tables_dir = environ.get("GREED_TABLES_DIR")
    return Settings(
        data_dir=Path(os.path.expanduser(data_dir)).absolute(),  # noqa: PTH111 (never raises)
        redis_url=text("GREED_REDIS_URL") or None,
        queue_url=text("GREED_QUEUE_URL") or None,
        redis_connections=number("GREED_REDIS_CONNECTIONS", 2, 1000) or 32,
        strict_durability=choice("GREED_DURABILITY", ("strict", "relaxed"), "strict") == "strict",
        rates=_rates(text("GREED_RATE_LIMIT", "on")),
        streams_per_client=number("GREED_STREAMS_PER_CLIENT", 1, 1_000_000) or 200,
        trusted_accounts=_account_ids(text("GREED_TRUSTED_ACCOUNTS")),
        trusted_proxies=number("GREED_TRUSTED_PROXIES", 0, 10) or 0,
        monitors=_monitors(text("GREED_MONITORS")),
        path_prefix=_path_prefix(text("GREED_PATH_PREFIX")),
        cors_origins=_origins(text("GREED_CORS_ORIGINS", "*")),
        lobby=choice("GREED_LOBBY", ("on", "off"), "on") == "on",
        retention_days=number("GREED_RETENTION_DAYS", 1, 36_500),
        api_processes=number("GREED_API_PROCESSES", 1, 256) or 1,
        log_level=choice("GREED_LOG_LEVEL", _LOG_LEVELS, "info"),
        tables_dir=Path(os.path.expanduser(tables_dir)) if tables_dir else None,  # noqa: PTH111
        webhook_hosts=_webhook_hosts(text("GREED_WEBHOOK_HOSTS")),
    )


def _rates(setting: str) -> dict[str, RateLimitItem]:
    if setting.lower() == "off":
        return {}
    rates = {name: parse_many(rate)[0] for name, rate in DEFAULT_RATES.items()}
    for part in [] if setting.lower() == "on" else setting.split(","):
        name, _, rate = (word.strip() for word in part.partition("="))
        try:
            [limit] = parse_many(rate)
        except ValueError:
            limit = None
        if name not in rates or limit is None or limit.amount < 1:
            raise SetupError(
                "GREED_RATE_LIMIT must be on, off, or a list like create=10/minute,advice=5/second "
                f"that names {', '.join(rates)}; '{excerpt(part)}' is not."
            )
        rates[name] = limit
    return rates


def _path_prefix(setting: str) -> str:
    if not PATH_PREFIX.fullmatch(prefix := setting.rstrip("/")):
        raise SetupError(f"GREED_PATH_PREFIX must be a path like /dice, not '{excerpt(setting)}'.")
    return prefix


def _monitors(setting: str) -> tuple[IPv4Network | IPv6Network, ...]:
    networks = []
    for entry in setting.replace(",", " ").split():
        try:
            networks.append(ip_network(entry, strict=False))
        except ValueError:
            raise SetupError(
                "GREED_MONITORS must be a list of addresses or networks, like "
                f"203.0.113.7,2001:db8::/32; '{excerpt(entry)}' is not."
            ) from None
    return tuple(networks)


def _account_ids(setting: str) -> frozenset[str]:
    ids = frozenset(setting.replace(",", " ").split())
    if any(map(id_error, ids)):  # Do not quote the value: it may be a key, pasted by mistake.
        raise SetupError(
            "GREED_TRUSTED_ACCOUNTS must be a list of account ids, each 32 lower-case hex digits."
        )
    return ids


def _webhook_hosts(setting: str) -> tuple[AllowedHost, ...]:
    hosts = []
    for entry in setting.replace(",", " ").split():
        try:
            hosts.append(parse_allowed_host(entry))
        except ValueError:
            raise SetupError(
                "GREED_WEBHOOK_HOSTS must be a list of hosts with no scheme or path, like "
                f"bot.example.com,*.example.org,localhost:9000; '{excerpt(entry)}' is not."
            ) from None
    return tuple(hosts)


def _origins(setting: str) -> tuple[str, ...]:
    if setting.lower() == "off":
        return ()
    origins = tuple(origin.strip().rstrip("/").lower() for origin in setting.split(","))
    for origin in origins:
        scheme, _, host = origin.partition("://")
        if origin != "*" and not (scheme and host and "/" not in host):
            raise SetupError(
                "GREED_CORS_ORIGINS must be *, off, or a list like https://example.com; "
                f"'{excerpt(origin)}' is not."
            )
    return origins
