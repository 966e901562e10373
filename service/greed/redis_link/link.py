"""One Redis, as the service uses it: bounded waits, and failures in two kinds."""

import contextlib
import hashlib
import random
import threading
from collections.abc import Callable, Sequence
from importlib.resources import files
from types import TracebackType
from typing import Any

from redis import Redis, RedisCluster, exceptions

from greed.redis_link.errors import FAILURES, StoreUnavailable, translated
from greed.redis_link.gate import FairGate
from greed.redis_link.pools import PATIENCE, Pool

CONNECTIONS = 32

RedisCommand = tuple[Any, ...]


class Script:
    """Files of a package's lua/ folder, joined: the earlier ones hold functions for the last."""

    def __init__(self, package: str, *names: str) -> None:
        folder = files(package) / "lua"
        self.source = b"".join((folder / f"{name}.lua").read_bytes() for name in names)
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class RedisLink:
    """Use as `with link as redis:`. Any failure inside becomes one of the two errors."""

    def __init__(
        self,
        connect: Callable[[], Redis | RedisCluster],
        database: int = 0,
        connections: int = CONNECTIONS,
    ) -> None:
        self.connect = connect
        self.database = database
        self.connections = connections
        self._client: Any = None
        self._connecting = threading.Lock()
        self._gate = FairGate(connections)

    def __enter__(self) -> Any:
        if self._client is None:
            self._make_client()
        if not self._gate.enter(PATIENCE):
            raise StoreUnavailable("too busy")
        return self._client

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._gate.leave()
        if isinstance(error, FAILURES):
            raise translated(error) from error

    def run(self, script: Script, keys: tuple[str, ...], *args: bytes | str | int) -> Any:
        """Not redis-py's Script, whose SCRIPT LOAD needs every node of a Cluster to be up."""
        with self as redis:
            try:
                return redis.execute_command("EVALSHA", script.sha, len(keys), *keys, *args)
            except exceptions.NoScriptError:
                return redis.eval(script.source, len(keys), *keys, *args)

    def gather(self, commands: Sequence[RedisCommand], partial: bool = False) -> list[Any]:
        """Replies to commands whose second word is their key, in one round trip for each server.

        With `partial`, a command that fails gives its error in place, unless all of them fail.
        """
        with self as redis:
            if isinstance(redis, RedisCluster):
                replies = _on_each_node(redis, commands)
            else:
                replies = _in_one_trip(redis, commands)
            errors = [reply for reply in replies if isinstance(reply, Exception)]
            if errors and not (partial and len(errors) < len(replies)):
                raise errors[0]
            return replies

    def servers(self) -> list[Redis]:
        """A client for each primary, in random order."""
        with self as redis:
            if not isinstance(redis, RedisCluster):
                return [redis]
            cluster: Any = redis
            nodes = cluster.get_primaries()
            return [cluster.get_redis_connection(n) for n in random.sample(nodes, len(nodes))]

    def close(self) -> None:
        if self._client is not None:
            self._client.close()

    def _make_client(self) -> None:
        """One at a time: a Cluster's client connects as it is made, and each has its own pools."""
        if not self._connecting.acquire(timeout=PATIENCE):
            raise StoreUnavailable("not answering")
        try:
            self._client = self._client or self.connect()
        except FAILURES as failure:
            raise translated(failure) from failure
        finally:
            self._connecting.release()


def _in_one_trip(redis: Redis, commands: Sequence[RedisCommand]) -> list[Any]:
    batch = redis.pipeline(transaction=False)
    for command in commands:
        batch.execute_command(*command)
    replies: list[Any] = batch.execute(raise_on_error=False)
    demoted = any(isinstance(reply, exceptions.ReadOnlyError) for reply in replies)
    if demoted and isinstance(redis.connection_pool, Pool):
        redis.connection_pool.leave_server()
    return replies


def _on_each_node(cluster: Any, commands: Sequence[RedisCommand]) -> list[Any]:
    """redis-py's own pipeline fails whole for a dead node, and retries a silent one key by key."""
    shares: dict[Any, list[int]] = {}
    for place, command in enumerate(commands):
        shares.setdefault(cluster.get_node_from_key(command[1]), []).append(place)
    replies: list[Any] = [None] * len(commands)
    for node, places in shares.items():
        try:
            found = _in_one_trip(cluster.get_redis_connection(node), [commands[i] for i in places])
        except FAILURES as failure:
            found = [failure] * len(places)
            with contextlib.suppress(*FAILURES):  # A replica may have taken its place.
                cluster.nodes_manager.initialize(last_failed_node_name=node.name)
        for place, reply in zip(places, found, strict=True):
            moved = isinstance(reply, exceptions.AskError)
            replies[place] = cluster.execute_command(*commands[place]) if moved else reply
    return replies
