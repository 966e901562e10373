"""Finds out whether a primary keeps every acknowledged change, and whether to wait for a replica.

A strict `RedisLink` asks `Durability` before each change. The question is asked again every second,
because a restart, a failover or CONFIG SET can change the answer while the service runs.
"""

import contextlib
import shlex
import time
from dataclasses import dataclass
from typing import Any

import structlog
from redis import Redis, SSLConnection, exceptions

from greed.redis_link.errors import FAILURES, StoreError, StoreUnavailable, translated

DURABLE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "aof-load-truncated": "no",  # Redis's own repair can leave half a transaction behind.
    "maxmemory-policy": "noeviction",
}
"""The settings with which Redis keeps every acknowledged change."""

REPLICATED = "greed:replicated"
"""The set of replication ids under which a primary has been seen with a replica.

Redis forgets a replica as soon as its connection breaks, which is just when that replica falls
behind and may be promoted. A primary gets a new id when it is promoted or restarted, and after
`repl-backlog-ttl` with no replica.
"""

_FRESH_SECONDS = 1.0
_MAX_LAG_SECONDS = 2  # A replica reports to its primary once a second.
ACCEPT_THE_RISK = "To accept the risk instead, set GREED_DURABILITY=relaxed."

_log = structlog.get_logger()


@dataclass(frozen=True)
class Inspection:
    """What a server reveals. Hosted servers often refuse CONFIG and ACL, and a few refuse INFO.

    `settings` has those of the DURABLE_SETTINGS that are known. `default_user_writes` is None if
    it is not known.
    """

    info: dict[str, Any]
    settings: dict[str, str]
    default_user_writes: bool | None

    @property
    def version(self) -> tuple[int, ...]:
        """The version of Redis, or () if it is not known. Valkey reports 7.2.4."""
        parts = str(self.info.get("redis_version", "")).split(".")
        return tuple(int(part) for part in parts if part.isdigit())

    def unchecked(self) -> list[str]:
        """Return the requirements that could not be checked, because the server hides them."""
        hidden = [
            f"{name} {safe}" for name, safe in DURABLE_SETTINGS.items() if name not in self.settings
        ]
        if self.default_user_writes is None:
            hidden.append("~* +@all for its default user")
        return hidden


def inspect(server: Redis) -> Inspection:
    """Read a server's state and settings in one round trip, as far as it allows."""
    batch = server.pipeline(transaction=False)
    batch.info()
    batch.config_get(*DURABLE_SETTINGS)
    batch.execute_command("ACL", "DRYRUN", "default", "XADD", "greed:probe", "*", "field", "value")
    info, config, dry_run = batch.execute(raise_on_error=False)
    if isinstance(info, Exception):
        if not isinstance(translated(info), StoreError):
            raise info
        info = {}
    if info.get("loading"):  # Until it has finished, INFO says that there is no append-only file.
        raise exceptions.BusyLoadingError("Redis is loading its data.", status_code="LOADING")
    shown = {
        "appendonly": {0: "no", 1: "yes"}.get(info.get("aof_enabled", -1)),
        "maxmemory-policy": info.get("maxmemory_policy"),
    } | (config if isinstance(config, dict) else {})
    settings = {name: str(value) for name, value in shown.items() if value is not None}
    if not isinstance(dry_run, Exception):
        return Inspection(info, settings, default_user_writes=dry_run == b"OK")
    # If the service itself is the default user, that user can do all that the service does.
    is_default = server.get_connection_kwargs().get("username") in (None, "default")
    return Inspection(info, settings, default_user_writes=is_default or None)


def risk_in(server: Redis, found: Inspection) -> str | None:
    """Return how this server can lose acknowledged changes, and the commands that mend it."""
    if not found.info:
        return "Redis refuses INFO, so nothing shows that it keeps changes. Grant the user +info."
    causes, commands, to_keep = [], [], []
    if wrong := {k: v for k, v in found.settings.items() if v != DURABLE_SETTINGS[k]}:
        causes.append("it has " + ", ".join(f"{name} {value}" for name, value in wrong.items()))
        to_set = {k: v for k, v in DURABLE_SETTINGS.items() if found.settings.get(k) != v}
        commands.append(["CONFIG", "SET", *(word for pair in to_set.items() for word in pair)])
        if found.info.get("config_file"):
            commands.append(["CONFIG", "REWRITE"])
        else:
            flags = " ".join(f"--{name} {value}" for name, value in to_set.items())
            to_keep.append(f"add `{flags}` to the command that starts it")
    # Before 8.8, Redis replays a transaction from its file with the default user's permissions.
    if found.default_user_writes is False and found.version < (8, 8):
        causes.append("its default user may not write, so a restart would drop every change")
        commands.insert(0, ["ACL", "SETUSER", "default", "~*", "&*", "+@all"])
        to_keep.append("write `user default off ~* &* +@all` where its users are defined")
    if not causes:
        return None
    client = _client_command(server, found)
    mend = " && ".join(shlex.join([*client, *command]) for command in commands)
    risk = f"Redis can lose acknowledged moves: {', and '.join(causes)}. To mend it, run `{mend}`."
    if to_keep:
        risk += f" So that this outlasts a restart, also {', and '.join(to_keep)}."
    return risk


def _client_command(server: Redis, found: Inspection) -> list[str]:
    """Return the redis-cli command that reaches this server, without any password in it."""
    connection = server.connection_pool.get_connection()  # Only it knows a Sentinel's primary.
    server.connection_pool.release(connection)
    words = ["valkey-cli" if found.info.get("server_name") == "valkey" else "redis-cli"]
    if path := getattr(connection, "path", None):
        words += ["-s", path]
    else:
        words += ["-h", connection.host, "-p", str(connection.port)]
    if isinstance(connection, SSLConnection):
        words.append("--tls")
    if connection.username:
        words += ["--user", "YOUR_ADMIN"]
    if connection.password:
        words.append("--askpass")
    return words


@dataclass(frozen=True)
class _Verdict:
    """Whether a primary may take changes, and whether each must wait for a replica."""

    expires: float
    has_replica: bool = False
    refusal: tuple[str, str] | None = None  # The arguments of StoreUnavailable.


class Durability:
    """Remembers for a second what each primary needs before a change may be acknowledged."""

    def __init__(self) -> None:
        self._verdicts: dict[Redis, _Verdict] = {}

    def needs_replica(self, primary: Redis, client: Any) -> bool:
        """Return whether a change must reach a replica. `client` is for keys on any primary.

        Raises StoreUnavailable if the primary can lose changes, or has lost its replicas.
        """
        verdict = last = self._verdicts.get(primary)
        if verdict is None or time.monotonic() > verdict.expires:
            verdict = self._verdicts[primary] = _judge(primary, client)
            if verdict.refusal and verdict.refusal != (last and last.refusal):
                _log.error("refusing changes", cause=verdict.refusal[1])
        if verdict.refusal:
            raise StoreUnavailable(*verdict.refusal)
        return verdict.has_replica


def _judge(primary: Redis, client: Any) -> _Verdict:
    """Refuse a primary that has unsafe settings, or that had a replica and now has none in step."""
    found = inspect(primary)
    info, expires = found.info, time.monotonic() + _FRESH_SECONDS
    if risk := risk_in(primary, found):
        advice = f"{risk} {ACCEPT_THE_RISK}"
        return _Verdict(expires, refusal=("not set up to keep every change", advice))
    if info.get("role") == "slave":  # This error makes the link look for the new primary.
        raise exceptions.ReadOnlyError("This server is a replica.", status_code="READONLY")
    listed = [info.get(f"slave{number}", {}) for number in range(info.get("connected_slaves", 0))]
    # `redis-cli --rdb` is listed too while it makes a backup, but it has no port.
    replicas = [each for each in listed if each.get("state") == "online" and each.get("port")]
    replication_id = str(info.get("master_replid"))
    if any(each["lag"] <= _MAX_LAG_SECONDS for each in replicas):
        with contextlib.suppress(*FAILURES):  # In a Cluster, the key's own primary may be down.
            client.sadd(REPLICATED, replication_id)
        return _Verdict(expires, has_replica=True)
    if replicas or (
        info.get("repl_backlog_active") and client.sismember(REPLICATED, replication_id)
    ):
        advice = (
            "Redis has lost its replica, so a failover could lose new changes. Bring the replica "
            f"back. If it is gone for good, run `DEL {REPLICATED}` in Redis."
        )
        return _Verdict(expires, refusal=("waiting for a replica", advice))
    return _Verdict(expires)
