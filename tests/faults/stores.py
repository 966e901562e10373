"""Redis Cluster and Sentinel on loopback."""

import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import NamedTuple

from redis import ResponseError

from tests.support.processes import DURABLE, RedisServer, eventually, free_port

_SLOTS = 16384
_PRIMARY = "greed"
_PAIRED = (*DURABLE, "--repl-diskless-sync-delay", "0")


def _hosts(servers):
    return ",".join(f"127.0.0.1:{server.port}" for server in servers)


def ask(server, *command):
    """Run a command. Given word by word, it gets a reply that redis-py leaves unparsed."""
    return server.client.execute_command(*command)


class Cluster(NamedTuple):
    url: str
    nodes: list

    def whole(self):
        return all(b"cluster_state:ok" in ask(node, "CLUSTER", "INFO") for node in self.nodes)

    def slot_of(self, key):
        return ask(self.nodes[0], "CLUSTER", "KEYSLOT", key)

    def owner_of(self, key):
        slot = self.slot_of(key)
        ranges = ask(self.nodes[0], "CLUSTER", "SLOTS")
        [port] = [primary[1] for first, last, primary, *_ in ranges if first <= slot <= last]
        return next(node for node in self.nodes if node.port == port)

    def move_slot(self, key):
        """Move the key's slot to the next node, by the steps of `redis-cli --cluster reshard`."""
        slot, source = self.slot_of(key), self.owner_of(key)
        target = self.nodes[self.nodes.index(source) - 1]
        source_id, target_id = (ask(node, "CLUSTER", "MYID") for node in (source, target))
        ask(target, "CLUSTER", "SETSLOT", slot, "IMPORTING", source_id)
        ask(source, "CLUSTER", "SETSLOT", slot, "MIGRATING", target_id)
        while keys := ask(source, "CLUSTER", "GETKEYSINSLOT", slot, 100):
            ask(source, "MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, "KEYS", *keys)
        for node in sorted(self.nodes, key=lambda node: node is not target):
            ask(node, "CLUSTER", "SETSLOT", slot, "NODE", target_id)


@contextmanager
def cluster_of_three(folder):
    with ExitStack() as running:
        nodes, buses = [], []
        for place in range(3):
            buses.append(free_port())
            # A long timeout: a busy machine must not look like a failed node.
            options = ["--cluster-enabled", "yes", "--cluster-node-timeout", 120_000]
            options += ["--cluster-port", buses[-1], *DURABLE]
            nodes.append(node := running.enter_context(RedisServer(folder / f"{place}", *options)))
            share = place * _SLOTS // 3, (place + 1) * _SLOTS // 3 - 1
            ask(node, "CLUSTER", "ADDSLOTSRANGE", *share)
            ask(node, "CLUSTER", "SET-CONFIG-EPOCH", place + 1)
            for earlier, bus in zip(nodes[:-1], buses, strict=False):
                ask(node, "CLUSTER", "MEET", "127.0.0.1", earlier.port, bus)
        cluster = Cluster(f"redis+cluster://{_hosts(nodes)}", nodes)
        eventually(cluster.whole)
        yield cluster


@dataclass
class Watched:
    """A primary and its replica, with Sentinels."""

    url: str
    primary: RedisServer
    replica: RedisServer
    sentinels: list

    def catch_up(self):
        sent = self.primary.client.info("replication")["master_repl_offset"]
        eventually(lambda: self.replica.client.info("replication")["slave_repl_offset"] >= sent)

    def cut_replication(self):
        self.replica.client.config_set("masterauth", "not the password")
        self.primary.client.client_kill_filter(_type="replica")

    def mend_replication(self):
        self.replica.client.config_set("masterauth", "")
        self.catch_up()

    def depose_primary(self):
        """Replace the primary without telling it, as when the Sentinels cannot reach it."""
        ask(self.primary, "ACL", "SETUSER", "default", "-slaveof", "-replicaof")
        self.catch_up()
        eventually(self._order_failover)

    def _order_failover(self):
        with suppress(ResponseError):  # It has yet to hear from the replica.
            return ask(self.sentinels[0], "SENTINEL", "FAILOVER", _PRIMARY)
        return None

    def fail_over(self):
        """Kill the primary. Only now is the timeout short, so that load causes no failover."""
        self.primary.kill()
        for sentinel in self.sentinels:
            ask(sentinel, "SENTINEL", "SET", _PRIMARY, "down-after-milliseconds", 1000)

        def promoted(sentinel):
            _, port = ask(sentinel, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", _PRIMARY)
            return int(port) == self.replica.port

        eventually(lambda: all(map(promoted, self.sentinels)), 120)

    def swap(self, seconds_behind):
        """Fail over to a replica that has been cut off, and make the old primary its replica."""
        self.cut_replication()
        time.sleep(seconds_behind)
        self.fail_over()
        self.primary, self.replica = self.replica, self.primary
        self.primary.client.config_set("masterauth", "")
        for sentinel in self.sentinels:
            ask(sentinel, "SENTINEL", "SET", _PRIMARY, "down-after-milliseconds", 120_000)
        self.replica.options = [*_PAIRED, "--replicaof", "127.0.0.1", str(self.primary.port)]
        self.replica.start()
        wait_for_replica(self.primary)


def wait_for_replica(primary):
    """A primary counts a write only from a replica that is taking the stream."""
    eventually(lambda: primary.client.set("written", 1) and primary.client.wait(1, 100))


@contextmanager
def watched_pair(folder, sentinel_count):
    with ExitStack() as running:

        def start(name, *options):
            return running.enter_context(RedisServer(folder / name, *options))

        primary = start("primary", *_PAIRED)
        replica = start("replica", *_PAIRED, "--replicaof", "127.0.0.1", primary.port)
        wait_for_replica(primary)
        sentinels = []
        for place in range(sentinel_count):
            (config := folder / f"sentinel-{place}.conf").write_text(
                f"sentinel monitor {_PRIMARY} 127.0.0.1 {primary.port} {sentinel_count // 2 + 1}\n"
                f"sentinel down-after-milliseconds {_PRIMARY} 120000\n"
                f"sentinel failover-timeout {_PRIMARY} 3000\n"
            )
            sentinels.append(start(f"sentinel-{place}", config, "--sentinel"))

        def acquainted(sentinel):
            known = sentinel.client.sentinel_master(_PRIMARY)
            return (known["num-slaves"], known["num-other-sentinels"]) == (1, sentinel_count - 1)

        eventually(lambda: all(map(acquainted, sentinels)))
        yield Watched(
            f"redis+sentinel://{_hosts(sentinels)}/{_PRIMARY}", primary, replica, sentinels
        )
