"""The object through which the service sends every command to Redis."""

import contextlib
import hashlib
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from types import TracebackType
from typing import Any

from redis import Redis, RedisCluster, exceptions

from greed.redis_link.durability import Durability
from greed.redis_link.errors import FAILURES, StoreUnavailable, translated
from greed.redis_link.pools import FairGate

CONNECTIONS = 32
_WAIT_SECONDS = 1.0
_REPLICA_WAIT_MS = 1000

RedisCommand = tuple[Any, ...]


class Script:
    """A Lua script, joined from files in a package's lua/ folder.

    The last file is the script itself. The earlier ones define the functions that it calls.
    A script is `durable` if a client is told of its success, so that its writes must not be lost.
    """

    def __init__(self, package: str, *names: str, durable: bool = False) -> None:
        self.durable = durable
        folder = files(package) / "lua"
        self.source = b"".join((folder / f"{name}.lua").read_bytes() for name in names)
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest()


class RedisLink:
    """A Redis client that connects on first use and limits how many callers use it at once.

    `with link as redis:` gives redis-py's client. A failure inside the block is raised as
    StoreUnavailable or StoreError. `connect()` makes a separate client, with a pool of its own.

    A `strict` link runs a durable script only on a primary that keeps every change, and returns
    only once a replica has the change too, if the primary has replicas.
    """

    def __init__(
        self,
        connect: Callable[[], Redis | RedisCluster],
        database: int = 0,
        connections: int = CONNECTIONS,
        strict: bool = False,
    ) -> None:
        self.connect = connect
        self.database = database
        self.connections = connections
        self._client: Any = None
        self._connecting = threading.Lock()
        self._gate = FairGate(connections)
        self._durability = Durability() if strict else None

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
            send = redis.execute_command
            if script.durable and self._needs_replica(redis, keys[0]):
                send = partial(_send_and_wait, redis, keys[0])
            try:
                return send("EVALSHA", script.sha, len(keys), *keys, *args)
            except exceptions.NoScriptError:
                return send("EVAL", script.source, len(keys), *keys, *args)

    def needs_replica(self, key: str) -> bool:
        """Return whether a change to `key` waits for a replica, or raise if it would be refused."""
        with self as redis:
            return self._needs_replica(redis, key)

    def confirm(self, keys: Sequence[str]) -> None:
        """Return once all that was written to the primaries of `keys` is durable, or raise."""
        with self as redis:
            one_for_each_primary = {_node_of(redis, key): key for key in keys}
            for key in one_for_each_primary.values():
                if self._needs_replica(redis, key):
                    _send_and_wait(redis, key, "PING")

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

    def check_writable(self, probes: Sequence[str]) -> None:
        """Write to each of the `probes` keys, and raise Redis's refusal if there is one."""
        self.gather([("SET", probe, 1, "PX", 1000) for probe in probes])

    def check_ready(self, probes: Sequence[str]) -> None:
        """Do each thing that a move does, because an ACL grants them separately."""
        self.confirm(probes)
        self.check_writable(probes)
        with self as redis:
            redis.publish(probes[0], "")
            redis.eval("return 1", 1, probes[0])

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

    def _needs_replica(self, redis: Any, key: str) -> bool:
        if self._durability is None:
            return False
        with _primary_of(redis, key) as primary:
            return self._durability.needs_replica(primary, redis)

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


def _node_of(redis: Any, key: str) -> Any:
    """Return the Cluster node that holds `key`, or None if there is only one server."""
    return redis.get_node_from_key(key) if isinstance(redis, RedisCluster) else None


@contextlib.contextmanager
def _primary_of(redis: Any, key: str) -> Iterator[Redis]:
    """Yield a client for the one server that holds `key`."""
    node = _node_of(redis, key)
    try:
        yield redis.get_redis_connection(node) if node else redis
    except FAILURES:
        if node:
            with contextlib.suppress(*FAILURES):  # Another node may hold the key by now.
                redis.nodes_manager.initialize(last_failed_node_name=node.name)
        raise


def _send_and_wait(redis: Any, key: str, *command: Any) -> Any:
    """Send a command about `key`, and return its reply once a replica has all that it saw or wrote.

    WAIT covers only its own connection, up to that connection's last write. So all three commands
    share a pipeline, and the SET is there for a command that writes nothing, such as a repeat.
    """
    probe = key.partition("}")[0] + "}:probe"  # It has the same hash tag, and so the same primary.
    commands = [command, ("SET", probe, 1, "PX", 1000), ("WAIT", 1, _REPLICA_WAIT_MS)]
    with _primary_of(redis, key) as primary:
        reply, _, replicas = replies = _pipeline(primary, commands)
        for each in replies:
            if isinstance(each, Exception):
                raise each
    if not replicas:
        raise StoreUnavailable("waiting for a replica")
    return reply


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
    for indexes in indexes_by_node.values():
        try:
            with _primary_of(cluster, commands[indexes[0]][1]) as primary:
                found = _pipeline(primary, [commands[i] for i in indexes])
        except FAILURES as failure:
            found = [failure] * len(indexes)
        for index, reply in zip(indexes, found, strict=True):
            moved = isinstance(reply, exceptions.AskError)
            replies[index] = cluster.execute_command(*commands[index]) if moved else reply
    return replies
