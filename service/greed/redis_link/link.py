"""The object through which the service sends every command to Redis."""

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

CONNECTIONS = 32
_WAIT_SECONDS = 1.0

RedisCommand = tuple[Any, ...]


class Script:
    """A Lua script, joined from files in a package's lua/ folder.

    The last file is the script itself. The earlier ones define the functions that it calls.
    """

    def __init__(self, package: str, *names: str) -> None:
        folder = files(package) / "lua"
        self.source = b"".join((folder / f"{name}.lua").read_bytes() for name in names)
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class RedisLink:
    """A Redis client that connects on first use and limits how many callers use it at once.

    `with link as redis:` gives redis-py's client. A failure inside the block is raised as
    StoreUnavailable or StoreError. `connect()` makes a separate client, with a pool of its own.
    """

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
        if not self._gate.enter(_WAIT_SECONDS):
            raise StoreUnavailable("too busy")
        return self._client

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        trace: TracebackType | None,
    ) -> None:
        self._gate.leave()
        if isinstance(error, exceptions.ReadOnlyError) and isinstance(self._client, Redis):
            _reconnect_all(self._client)
        if isinstance(error, FAILURES):
            raise translated(error) from error

    def run(self, script: Script, keys: tuple[str, ...], *args: bytes | str | int) -> Any:
        """Run a script and return its reply.

        redis-py's own Script class uses SCRIPT LOAD, which needs every node of a Cluster to be up.
        """
        with self as redis:
            try:
                return redis.execute_command("EVALSHA", script.sha, len(keys), *keys, *args)
            except exceptions.NoScriptError:
                return redis.eval(script.source, len(keys), *keys, *args)

    def gather(self, commands: Sequence[RedisCommand], partial: bool = False) -> list[Any]:
        """Send commands in one round trip for each server, and return their replies in order.

        The second word of each command must be its key. With `partial`, the reply to a command
        that fails is its exception, and nothing is raised unless they all fail.
        """
        with self as redis:
            if isinstance(redis, RedisCluster):
                replies = _pipeline_by_node(redis, commands)
            else:
                replies = _pipeline(redis, commands)
            errors = [reply for reply in replies if isinstance(reply, Exception)]
            if errors and not (partial and len(errors) < len(replies)):
                raise errors[0]
            return replies

    def servers(self) -> list[Redis]:
        """Return a client for each primary, in random order."""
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
        """Make the client under a lock, since making a Cluster's client opens connections."""
        if not self._connecting.acquire(timeout=_WAIT_SECONDS):
            raise StoreUnavailable("not answering")
        try:
            self._client = self._client or self.connect()
        except FAILURES as failure:
            raise translated(failure) from failure
        finally:
            self._connecting.release()


def _reconnect_all(redis: Redis) -> None:
    """Leave a server that has become a replica.

    After a failover, the same address leads a new connection to the new primary.
    """
    redis.connection_pool.update_active_connections_for_reconnect()
    redis.connection_pool.disconnect(inuse_connections=False)


def _pipeline(redis: Redis, commands: Sequence[RedisCommand]) -> list[Any]:
    batch = redis.pipeline(transaction=False)
    for command in commands:
        batch.execute_command(*command)
    replies: list[Any] = batch.execute(raise_on_error=False)
    if any(isinstance(reply, exceptions.ReadOnlyError) for reply in replies):
        _reconnect_all(redis)
    return replies


def _pipeline_by_node(cluster: Any, commands: Sequence[RedisCommand]) -> list[Any]:
    """Send each node its commands, so that a failed node fails only its own.

    redis-py's Cluster pipeline fails as a whole for a dead node, and retries a silent one for
    each key in turn.
    """
    indexes_by_node: dict[Any, list[int]] = {}
    for index, command in enumerate(commands):
        indexes_by_node.setdefault(cluster.get_node_from_key(command[1]), []).append(index)
    replies: list[Any] = [None] * len(commands)
    for node, indexes in indexes_by_node.items():
        try:
            found = _pipeline(cluster.get_redis_connection(node), [commands[i] for i in indexes])
        except FAILURES as failure:
            found = [failure] * len(indexes)
            with contextlib.suppress(*FAILURES):  # A replica may have taken its place.
                cluster.nodes_manager.initialize(last_failed_node_name=node.name)
        for index, reply in zip(indexes, found, strict=True):
            moved = isinstance(reply, exceptions.AskError)
            replies[index] = cluster.execute_command(*commands[index]) if moved else reply
    return replies
