"""Checks that a Redis accepts moves."""

from collections.abc import Sequence

from greed.redis_link.link import RedisLink


def check_writable(link: RedisLink, probes: Sequence[str]) -> None:
    """Write to each of the `probes` keys, and raise Redis's refusal if there is one."""
    link.gather([("SET", probe, 1, "PX", 1000) for probe in probes])


def check_ready(link: RedisLink, probes: Sequence[str]) -> None:
    """Do each thing that a move does, because an ACL grants them separately."""
    link.confirm(probes)
    check_writable(link, probes)
    with link as redis:
        redis.publish(probes[0], "")
        redis.eval("return 1", 1, probes[0])
