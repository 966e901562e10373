"""Real Redis servers and real `greed` commands, on loopback."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlsplit

import redis

from greed.server.stores.append_only_file import prepare

ROOT = Path(__file__).parents[2]
GREED = [sys.executable, "-m", "greed"]
REDIS_PROGRAM = shutil.which("redis-server") or shutil.which("valkey-server")
NO_REDIS = "redis-server is not on PATH"


def eventually(check, seconds=30):
    """Call `check` until its result is true, and return that. Fail after `seconds`."""
    until = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < until, f"gave up waiting for {check}"
        time.sleep(0.02)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(**settings):
    """Return this process's environment, with `settings` in place of its GREED_ variables."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GREED_")}
    return inherited | {name: str(value) for name, value in settings.items()}


def greed(*arguments, stdin=None, **settings):
    """Run a `greed` command to its end, and return its status and output."""
    done = subprocess.run(
        [*GREED, *map(str, arguments)],
        input=stdin or b"",
        env=environment(**settings),
        capture_output=True,
        timeout=120,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


class RedisServer:
    def __init__(self, folder, *options, port=None, login=""):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = port or free_port()
        self.url = f"redis://{login}127.0.0.1:{self.port}"
        self.options = list(map(str, options))
        self.client = redis.Redis.from_url(self.url)
        self.start()

    def start(self):
        where = ["--bind", "127.0.0.1", "--port", str(self.port), "--dir", str(self.folder)]
        self.process = subprocess.Popen(
            [*self.command(), *self.options, *where, "--save", "", "--logfile", "redis.log"],
            cwd=self.folder,
        )
        eventually(self.answers)

    def command(self):
        prepare(self.folder, REDIS_PROGRAM)  # A kill can cut a write short.
        return [REDIS_PROGRAM]

    def answers(self):
        assert self.process.poll() is None, f"Redis stopped: see {self.folder}"
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def signal(self, number):
        self.process.send_signal(number)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


DURABLE = ("--appendonly", "yes", "--appendfsync", "always", "--aof-load-truncated", "no")


class Server:
    """A running `greed serve`. Its output goes to a file in `folder`."""

    def __init__(self, folder, *arguments, command=GREED, **settings):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "serve.log"
        defaults = {"GREED_DATA_DIR": self.folder / "data", "GREED_RATE_LIMIT": "off"}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "serve", "--port", "0", *map(str, arguments)],
                env=environment(**defaults | settings),
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        try:
            self.url = eventually(self._announced, 90)[1]
        except BaseException:
            self.stop()
            raise
        self.port = urlsplit(self.url).port

    def _announced(self):
        assert self.process.poll() is None, self.output()
        return re.search(r"API +(http://\S+)/v1\n", self.output())

    def output(self):
        return self.log.read_text()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
