"""API nodes and workers as real processes, and the ways to look at them and kill them."""

import contextlib
import json
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import httpx
import psutil

from tests.support.processes import GREED, Server, environment, eventually

WORKER_PARTS = 2


def seconds_of(rfc_3339):
    return datetime.fromisoformat(rfc_3339).timestamp()


def log_lines(text):
    """Return the JSON lines of a log, without one that is still being written."""
    return [json.loads(line) for line in text.split("\n")[:-1] if line.startswith("{")]


def running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def kill(*processes):
    """Send SIGKILL, and wait until they are dead."""
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    eventually(lambda: not any(map(running, processes)))


def worker_processes(supervisor):
    """Return the supervisor's workers, whether they are forks of it or new programs."""
    found = []
    for child in supervisor.children():
        with contextlib.suppress(psutil.NoSuchProcess):
            words = child.cmdline()
            if words == supervisor.cmdline() or "greed.server.worker_process" in words:
                found.append(child)
    return found


def status_of(url):
    try:
        return httpx.get(url, trust_env=False, verify=False, timeout=30).status_code
    except httpx.TransportError:
        return None


class Node(Server):
    """`greed serve`, with ways to find the processes that it started."""

    def family(self):
        supervisor = psutil.Process(self.process.pid)
        return [supervisor, *supervisor.children(recursive=True)]

    def children(self, word):
        found = []
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                found += [child] * (word in " ".join(child.cmdline()))
        return found

    def workers(self):
        return worker_processes(psutil.Process(self.process.pid))

    def masters(self):
        return self.children("api_process")

    def serving(self):
        """gunicorn's worker processes, which hold the connections."""
        return [child for master in self.masters() for child in master.children() if running(child)]

    def kill(self):
        kill(*reversed(self.family()))
        self.process.wait()


class Worker:
    """`greed worker`, with its output in a file."""

    def __init__(self, folder, command=GREED, **settings):
        folder.mkdir(parents=True, exist_ok=True)
        self.log = folder / "worker.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, "worker"],
                env=environment(**settings),
                stdout=log,
                stderr=log,
                start_new_session=True,  # Linux shares CPU by session.
            )
        self.until = float("inf")
        try:
            self.since = eventually(self._started, 90)
        except BaseException:
            self.kill()
            raise

    def _started(self):
        assert self.process.poll() is None, self.output()
        started = [line for line in log_lines(self.output()) if line["event"] == "worker started"]
        return started and seconds_of(started[0]["at"])

    def output(self):
        return self.log.read_text()

    def parts(self):
        return list(filter(running, psutil.Process(self.process.pid).children()))

    def signal(self, number):
        """Signal the supervisor first, so that it starts no new child, and then its children."""
        parts = self.parts()
        os.kill(self.process.pid, number)
        for part in parts:
            with contextlib.suppress(psutil.NoSuchProcess):
                part.send_signal(number)

    def kill(self):
        self.until = min(self.until, time.time())
        with contextlib.suppress(ProcessLookupError, psutil.NoSuchProcess):
            self.signal(signal.SIGKILL)
        self.process.wait()


class Fleet:
    """Several nodes and workers on one store. On exit it kills all that it started."""

    def __init__(self, folder, nodes, workers, **settings):
        self.folder = folder
        self.settings = settings
        self.nodes, self.workers = [None] * nodes, [None] * workers
        self.every_node, self.every_worker = [], []
        with ThreadPoolExecutor() as pool:
            starts = [pool.submit(self.start_node, place) for place in range(nodes)]
            starts += [pool.submit(self.start_worker, place) for place in range(workers)]
        try:
            for start in starts:
                start.result()
        except BaseException:
            self.__exit__()
            raise

    def start_node(self, place):
        folder = self.folder / f"node-{place}-{len(self.every_node)}"
        # Its own TMPDIR, since a node that is killed whole leaves its scratch folder behind.
        self.nodes[place] = node = Node(folder, "--workers", 0, TMPDIR=folder, **self.settings)
        self.every_node.append(node)

    def start_worker(self, place):
        folder = self.folder / f"worker-{place}-{len(self.every_worker)}"
        self.workers[place] = worker = Worker(folder, **self.settings)
        self.every_worker.append(worker)

    def urls(self):
        return [node.url for node in self.nodes]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for member in [*self.every_node, *self.every_worker]:
            if member.process.poll() is None:
                member.kill()
