"""The ways in which a Redis stops taking moves. Each is over when its block ends."""

import signal
import socket
from contextlib import contextmanager


@contextmanager
def down(redis):
    redis.kill()
    try:
        yield
    finally:
        redis.start()


@contextmanager
def frozen(server):
    server.signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.signal(signal.SIGCONT)


@contextmanager
def full(redis):
    redis.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        redis.client.config_set("maxmemory", 0)


@contextmanager
def read_only(redis):
    with socket.socket() as never_listens:
        never_listens.bind(("127.0.0.1", 0))
        redis.client.replicaof(*never_listens.getsockname())
        try:
            yield
        finally:
            redis.client.replicaof("NO", "ONE")
