"""Checks that a Redis accepts moves, and that it is set up to keep them."""

from collections.abc import Callable, Sequence
from typing import Any

from redis import Redis
from redis.exceptions import ResponseError

from greed.redis_link.link import RedisLink

DURABLE_SETTINGS = {
    "maxmemory-policy": "noeviction",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "no",  # Redis's own repair can leave half a transaction behind.
}
"""The settings with which Redis keeps every acknowledged move."""


def check_writable(link: RedisLink, probes: Sequence[str]) -> None:
    """Write to each of the `probes` keys, and raise Redis's refusal if there is one."""
    link.gather([("SET", probe, 1, "PX", 1000) for probe in probes])


def check_ready(link: RedisLink, probes: Sequence[str]) -> None:
    """Write, publish and run a script, as a move does. An ACL grants these three separately."""
    check_writable(link, probes)
    with link as redis:
        redis.publish(probes[0], "")
        redis.eval("return 1", 1, probes[0])


def durability_warnings(link: RedisLink) -> list[str]:
    """Return a warning for each of Redis's settings that can lose moves."""
    warnings = []
    for config in configurations(link):
        if (policy := config.get("maxmemory-policy", "noeviction")) != "noeviction":
            warnings.append(
                f"Redis is set to evict keys ({policy}), which deletes games when memory runs "
                "short. Set maxmemory-policy noeviction."
            )
        if config.get("appendonly") == "no":
            warnings.append(
                "Redis keeps no append-only file on disk, so a crash loses every move since its "
                "last snapshot, if it makes any. Set appendonly yes and appendfsync always."
            )
        elif (fsync := config.get("appendfsync", "always")) != "always":
            warnings.append(
                f"Redis has appendfsync {fsync}, so a power cut can lose acknowledged moves. "
                "Set appendfsync always."
            )
        if config.get("appendonly") == config.get("aof-load-truncated") == "yes":
            warnings.append(
                "After a crash in the middle of a write, Redis may keep half of a move in its "
                "file, which later overwrites an acknowledged one. Set aof-load-truncated no."
            )
        unknown = [f"{key} {safe}" for key, safe in DURABLE_SETTINGS.items() if key not in config]
        if unknown:
            warnings.append(
                "Could not check that Redis keeps every move, since it does not answer CONFIG GET. "
                f"Set {', '.join(unknown)}, if that is not so already."
            )
    return list(dict.fromkeys(warnings))


def configurations(link: RedisLink) -> list[dict[str, str]]:
    """Return the settings that each primary reveals. Hosted servers often refuse CONFIG or INFO."""
    servers = link.servers()
    with link:
        return [_configuration(server) for server in servers]


def _configuration(server: Redis) -> dict[str, str]:
    info = _unless_refused(server.info)
    config = {
        "maxmemory-policy": info.get("maxmemory_policy"),
        "appendonly": {0: "no", 1: "yes"}.get(info.get("aof_enabled", -1)),
        "maxclients": info.get("maxclients"),
        "role": info.get("role"),
        "version": info.get("redis_version"),
    } | _unless_refused(lambda: server.config_get(*DURABLE_SETTINGS, "maxclients"))
    return {name: str(value) for name, value in config.items() if value is not None}


def _unless_refused(ask: Callable[[], Any]) -> dict[str, Any]:
    try:
        return dict(ask())
    except ResponseError:
        return {}
