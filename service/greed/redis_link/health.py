"""Whether a Redis can take moves, and whether it will keep them."""

from collections.abc import Sequence

from redis.exceptions import ResponseError

from greed.redis_link.link import RedisLink


def check_writable(link: RedisLink, probes: Sequence[str]) -> None:
    """Raises StoreUnavailable unless each of the `probes` keys takes a write."""
    link.gather([("SET", probe, 1, "PX", 1000) for probe in probes])


def durability_warnings(link: RedisLink) -> list[str]:
    warnings = []
    for server in link.servers():
        with link:
            info = server.info()
            try:
                fsync = server.config_get("appendfsync").get("appendfsync", "always")
            except ResponseError:  # Hosted servers often withhold CONFIG.
                fsync = "always"
        policy = info.get("maxmemory_policy", "noeviction")
        if policy != "noeviction":
            warnings.append(
                f"Redis is set to evict keys ({policy}), which deletes games when memory runs "
                "short. Set maxmemory-policy noeviction."
            )
        if not info.get("aof_enabled", 1):
            warnings.append(
                "Redis keeps no append-only file on disk, so a crash loses every move since its "
                "last snapshot, if it makes any. Set appendonly yes and appendfsync always."
            )
        elif fsync != "always":
            warnings.append(
                f"Redis has appendfsync {fsync}, so a power cut can lose acknowledged moves. "
                "Set appendfsync always."
            )
    return list(dict.fromkeys(warnings))
