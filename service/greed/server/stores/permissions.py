"""What the service asks of Redis, and which of it an ACL withholds."""

from typing import NamedTuple

from redis import Redis


class Need(NamedTuple):
    """Commands on the keys or channels of an ACL `rule`, with `_` for one of those.

    Each has as many arguments as Redis wants, since it looks among them for the keys.
    """

    rule: str
    commands: str


_ALWAYS = Need("", "ping, evalsha x 0, unsubscribe")

GAMES = (
    _ALWAYS,
    Need("", "time, scan 0"),
    Need(
        "~greed:*",
        "del _, unlink _, exists _, type _, expire _ 1, pexpire _ 1, get _, getrange _ 0 0, "
        "set _ v, hdel _ f, hget _ f, hgetall _, hincrby _ f 1, hkeys _, hlen _, hset _ f v, "
        "hsetnx _ f v, hvals _, sadd _ m, smembers _, srem _ m, xadd _ * f v, xlen _, "
        "xrange _ - +, xrevrange _ + -, xtrim _ maxlen 0, zadd _ 0 m, zrangebyscore _ 0 0, "
        "zrem _ m, zremrangebyrank _ 0 0, zrevrangebylex _ + -, zscore _ m, "
        "hmget _ f, incr _, sismember _ m, zcard _, zcount _ 0 0, zrange _ 0 0, "
        "zrangebylex _ - +, zremrangebyscore _ 0 0, zrevrange _ 0 0, mget _",
    ),
    Need("&greed:*", "publish _ m, subscribe _"),
)
QUEUE = (
    _ALWAYS,
    Need("", "multi, exec, unwatch, script|load x"),
    Need("~greed:*", "expire _ 1, get _, incrby _ 1, set _ v, ttl _"),
    Need(
        "~rq:*",
        "del _, exists _, expire _ 1, persist _, watch _, get _, set _ v, hexists _ f, "
        "hget _ f, hgetall _, hincrby _ f 1, hincrbyfloat _ f 1, hset _ f v, "
        "blmove _ _ left right 0, blpop _ 0, llen _, lrange _ 0 0, lrem _ 0 v, rpush _ v, "
        "sadd _ m, smembers _, srem _ m, xadd _ * f v, zadd _ 0 m, zrange _ 0 0, "
        "zrangebyscore _ 0 0, zrem _ m, zremrangebyscore _ 0 0, lpos _ v",
    ),
    Need("&rq:*", "subscribe _"),
)

# Asks without running the command, and unlike ACL DRYRUN needs no administrator.
_WHICH_ARE_ALLOWED = """
if not redis.acl_check_cmd then return false end
local allowed = {}
for place, line in ipairs(ARGV) do
  local words = {}
  for word in line:gmatch('[^ |]+') do words[#words + 1] = word end
  local known, permitted = pcall(redis.acl_check_cmd, unpack(words))
  allowed[place] = known and permitted and 1 or 0
end
return allowed
"""


def withheld(server: Redis, needs: tuple[Need, ...]) -> list[str] | None:
    """The ACL rules that would grant what is missing, or None if this server cannot say."""
    rules = []
    for need in needs:
        lines = need.commands.replace("_", need.rule[1:]).split(", ")
        if (allowed := server.eval(_WHICH_ARE_ALLOWED, 0, *lines)) is None:
            return None
        denied = [f"+{line.split()[0]}" for line, ok in zip(lines, allowed, strict=True) if not ok]
        if need.rule and not any(allowed):
            # So few commands may all be denied by name; so many are denied for their keys.
            denied = [need.rule, *(denied if len(denied) <= 2 else [])]
        rules += denied
    return list(dict.fromkeys(rules))
