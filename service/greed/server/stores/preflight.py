"""What `greed serve` and `greed worker` make sure of at start, so that nothing fails in silence."""

from redis import RedisCluster
from redis.exceptions import NoPermissionError, ResponseError

from greed.eventstore.keys import PROBES
from greed.redis_link.errors import StoreError, StoreUnavailable, code_of
from greed.redis_link.health import configurations, durability_warnings
from greed.redis_link.link import RedisLink
from greed.server.stores.permissions import GAMES, QUEUE, Need, withheld
from greed.settings import SetupError
from greed.support.logs import notice

WORKER_CONNECTIONS = 28


def check_redis(games: RedisLink, queue: RedisLink, api_processes: int, workers: int) -> None:
    """Raises SetupError for what would keep the service from working, and warns of the rest."""
    roles = [("GREED_REDIS_URL", games, GAMES), ("GREED_QUEUE_URL", queue, QUEUE)]
    if queue is games:
        roles = [("GREED_REDIS_URL", games, GAMES + QUEUE)]
    warnings = []
    for setting, link, needs in roles:
        warnings += _check_permissions(setting, link, needs)
        _check_topology(setting, link, holds_queue=link is queue)
        connections = api_processes * (link.connections + 1) + workers * WORKER_CONNECTIONS
        warnings += _capacity_warnings(setting, link, connections)
    for warning in dict.fromkeys(warnings + durability_warnings(games)):
        notice(f"Warning: {warning}")


def _check_permissions(setting: str, link: RedisLink, needs: tuple[Need, ...]) -> list[str]:
    for server in link.servers():
        with link:
            try:
                missing = withheld(server, needs)
            except NoPermissionError:
                missing = ["+eval", "+evalsha"]
            except ResponseError as refusal:
                if not str(refusal).startswith("unknown command"):
                    raise
                raise SetupError(
                    f"{setting} names a server that runs no scripts. If it is a Sentinel, start "
                    "the URL with redis+sentinel://."
                ) from None
        if missing is None:
            return [f"Could not check the permissions of {setting}: that takes Redis 7.0 or later."]
        if missing:
            raise SetupError(
                f"The Redis user of {setting} lacks permissions. Grant it {' '.join(missing)}, "
                "or the ACL in docs/reference/redis.md."
            )
    return []


def _check_topology(setting: str, link: RedisLink, holds_queue: bool) -> None:
    """A Cluster's node takes a plain connection, and then refuses some keys, or two at once."""
    try:
        with link as redis:
            if isinstance(redis, RedisCluster):
                return
        link.gather([("EXISTS", *PROBES)] if holds_queue else [("EXISTS", key) for key in PROBES])
    except (StoreError, StoreUnavailable) as error:
        if code_of(error.__cause__) not in ("CROSSSLOT", "MOVED", "CLUSTERDOWN"):
            raise
        raise SetupError(
            f"{setting} names a Redis in cluster mode. The games can be on one, under a "
            "redis+cluster:// URL, but RQ cannot: set GREED_QUEUE_URL to a single Redis."
        ) from None


def _capacity_warnings(setting: str, link: RedisLink, connections: int) -> list[str]:
    warnings = []
    for config in configurations(link):
        if config.get("role") == "slave":
            warnings.append(f"{setting} names a replica, which takes no writes. Name its primary.")
        if (most := int(config.get("maxclients", connections))) < connections:
            warnings.append(
                f"{setting} has maxclients {most}, and this command alone can open {connections} "
                "connections. Raise it, or lower GREED_REDIS_CONNECTIONS."
            )
    return warnings
