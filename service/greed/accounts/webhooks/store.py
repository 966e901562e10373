"""Each account's webhook in Redis: where it goes, how far it has got, and when to send next.

A webhook is one hash beside its account. Its timer is set only while it has notices to send. A
worker takes a lease by moving that timer forward, so one notice of an account is in flight at a
time, and another worker sends it again if the first one dies.
"""

import random
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from greed.accounts.keys import WEBHOOKS_DUE, account_keys
from greed.accounts.notices import KEEP_MS, NUMBER_DIGITS, Notice, decode_notice
from greed.eventstore import Clock, Timers
from greed.eventstore.keys import in_every_partition, partition_key, partition_of
from greed.redis_link.link import RedisLink, Script

LEASE_MS = 20_000
DUE = Timers[None](WEBHOOKS_DUE, "webhook_attempts")

_FIRST_RETRY_MS, _LONGEST_RETRY_MS = 1000, 600_000
_LONGEST_RETRY_AFTER_MS = 24 * 3_600_000  # A mistaken header must not make the notices expire.
_FAILURE_COUNT = "webhook_failures"
_WAKE, _RECORD = (Script(__package__, "shared", name) for name in ("wake", "record"))
# `take` is durable too, so that no receiver gets a notice that a failover then takes back.
_SET, _DELETE, _TAKE = (
    Script(__package__, "shared", name, durable=True) for name in ("set", "delete", "take")
)


class Webhook(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`delivered` is a notice's number. `off` is set once the receiver has answered 410."""

    url: str
    secret: str
    delivered: int
    failing_since: int | None = None
    last_error: str | None = None
    off: bool = False

    def __repr__(self) -> str:
        return f"Webhook(delivered={self.delivered})"


@dataclass(frozen=True, repr=False)
class Delivery:
    """The next notice of an account, which `holder` has the lease to send."""

    account: str
    holder: str
    url: str
    secret: str
    number: int
    notice: Notice
    attempts: int  # How many have failed in a row.


class Failure(NamedTuple):
    """`reason` is shown to the account. With `gone`, the receiver wants nothing more.

    `retry_after_ms` is how long the receiver has asked us to wait.
    """

    reason: str
    gone: bool = False
    retry_after_ms: int = 0


class Totals(NamedTuple):
    backlog: int
    failing: int
    failures: int


class Webhooks:
    def __init__(self, link: RedisLink, clock: Clock) -> None:
        self._link = link
        self._clock = clock
        # It carries the id of each account whose timer has just been set.
        self.channel = f"greed:{link.database}:webhooks"

    def get(self, account: str) -> Webhook | None:
        """Raises ValueError if it is damaged."""
        key, names = account_keys(account).webhook, Webhook.__struct_fields__
        with self._link as redis:
            if redis.type(key) not in (b"hash", b"none"):
                raise ValueError("its webhook is damaged")
            values = redis.hmget(key, names)
        fields = {name: it.decode() for name, it in zip(names, values, strict=True) if it}
        return msgspec.convert(fields, Webhook, strict=False) if fields else None

    def set(self, account: str, url: str, secret: str, after: int | None) -> int | None:
        """Set or replace the webhook, and return its cursor, or `None` if the account is gone."""
        cursor: int | None = self._run(_SET, account, url, secret, "" if after is None else after)
        return cursor

    def delete(self, account: str) -> None:
        self._run(_DELETE, account)

    def restore(self, account: str, webhook: Webhook) -> None:
        """Write a webhook from an export, after its notices."""
        keys = account_keys(account)
        stored = msgspec.structs.asdict(webhook) | {"off": 1 if webhook.off else None}
        with self._link as redis:
            redis.hset(keys.webhook, mapping={k: v for k, v in stored.items() if v is not None})
        self.wake(account)

    def wake(self, account: str) -> None:
        """React to new notices: if the account has a webhook, have a worker send them."""
        self._run(_WAKE, account)

    def take(self, account: str, holder: str) -> Delivery | None:
        """Take or renew the lease on the account's next notice.

        Return `None` if there is nothing to send, or it is not time yet, or another has the lease.
        """
        now = self._clock()
        if not (found := self._run(_TAKE, account, holder, now, now + LEASE_MS, now - KEEP_MS)):
            return None
        url, secret, attempts, member = found
        number, notice = int(member[:NUMBER_DIGITS]), decode_notice(member[NUMBER_DIGITS:])
        return Delivery(account, holder, url.decode(), secret.decode(), number, notice, attempts)

    def record(self, delivery: Delivery, failure: Failure | None) -> None:
        """Move the cursor past the notice or, after a failure, set the time to try it again."""
        arguments: list[str | int] = [delivery.holder, delivery.number]
        if failure:
            now = self._clock()
            asked = min(failure.retry_after_ms, _LONGEST_RETRY_AFTER_MS)
            retry_at = "" if failure.gone else now + max(_retry_ms(delivery.attempts), asked)
            arguments += failure.reason, now, retry_at
        self._run(_RECORD, delivery.account, *arguments)

    def totals(self) -> Totals:
        """Count the notices that wait, the webhooks that are being retried, and all failures."""
        gather = self._link.gather
        timers = gather([("ZRANGEBYSCORE", key, 0, "+inf") for key in in_every_partition(DUE.due)])
        accounts = [account_keys(member.decode()) for members in timers for member in members]
        hooks = gather([("HMGET", it.webhook, "delivered", "failing_since") for it in accounts])
        lasts = gather([("GET", it.notice_count) for it in accounts])
        kept = gather([("ZCARD", it.notices) for it in accounts])
        failures = gather([("GET", key) for key in in_every_partition(_FAILURE_COUNT)])
        return Totals(
            backlog=sum(
                min(int(last or 0) - int(delivered), count)
                for (delivered, _), last, count in zip(hooks, lasts, kept, strict=True)
                if delivered is not None
            ),
            failing=sum(since is not None for _, since in hooks),
            failures=sum(int(count or 0) for count in failures),
        )

    def _run(self, script: Script, account: str, *arguments: str | int) -> Any:
        """Run a script with the keys and the first arguments that shared.lua names."""
        keys, partition = account_keys(account), partition_of(account)
        own = keys.log, keys.tombstone, keys.webhook, keys.notices, keys.notice_count
        shared = (partition_key(partition, name) for name in (DUE.due, _FAILURE_COUNT))
        return self._link.run(script, (*own, *shared), account, self.channel, *arguments)


def _retry_ms(attempts: int) -> int:
    """Double the wait each time. The random part spreads out webhooks that failed together."""
    longest = min(_FIRST_RETRY_MS << min(attempts, 20), _LONGEST_RETRY_MS)
    return random.randint(longest * 3 // 4, longest)
