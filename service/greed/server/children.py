"""The process supervisor. It restarts children that die, and none outlives it."""

import contextlib
import ctypes
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from pathlib import Path

import structlog

from greed.settings import SetupError

RUN_MODULE = (sys.executable, "-P", "-m")  # -P keeps a greed.py in the current folder from loading.

_PR_SET_PDEATHSIG = 1
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_POLL_SECONDS = 0.1
_HEALTHY_SECONDS = 5.0
_MAX_RESTART_DELAY = 5.0

_log = structlog.get_logger()


class StopSignal:
    """Records Ctrl-C, SIGTERM or a closed terminal, for the main loop to act on."""

    def __init__(self) -> None:
        self.received = False
        for number in _STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._record)

    def wait(self, seconds: float = float("inf")) -> bool:
        """Sleep until a signal arrives or the time is up, and return whether one has arrived."""
        until = time.monotonic() + seconds
        while not self.received and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, _POLL_SECONDS))
        return self.received

    def _record(self, *_: object) -> None:
        self.received = True


@dataclass
class Child:
    """A supervised process, which runs `command` with the given `descriptors` left open.

    If the file that it `needs` disappears, as when the temp folder is cleaned, it is restarted.
    After SIGTERM it has `stop_seconds` to exit before it is killed.
    """

    name: str
    command: Sequence[str]
    environ: Mapping[str, str] | None = None
    descriptors: Sequence[int] = ()
    needs: Path | None = None
    stop_seconds: float = 25.0
    process: BaseProcess | None = None
    _started: float = 0.0
    _restart_delay: float = 0.0
    _last_error: str | None = None
    _told_to_stop: bool = False

    def start(self) -> None:
        fork = multiprocessing.get_context("fork")
        process = fork.Process(target=self._set_up_and_run, args=[os.getpid()], name=self.name)
        # Hold signals back until the child has dropped the handlers that it inherits.
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
        try:
            process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        self.process, self._started, self._told_to_stop = process, time.monotonic(), False

    def run(self) -> None:
        """Replace the forked process with the command."""
        for descriptor in self.descriptors:
            os.set_inheritable(descriptor, True)
        try:
            os.execve(self.command[0], list(self.command), self.environ or os.environ)
        except OSError as error:
            sys.exit(f"Error: Cannot run {self.command[0]}: {error.strerror}.")

    def alive(self) -> bool:
        return self.process is not None and self.process.is_alive()

    def restart_if_dead(self) -> None:
        """Restart at once the first time, and with a growing delay if it keeps dying early."""
        self._stop_if_file_missing()
        age = time.monotonic() - self._started
        if self.process is None or self.alive() or age < self._restart_delay:
            return
        exit_code = self.process.exitcode
        longer = min(_MAX_RESTART_DELAY, self._restart_delay + 0.5)
        self._restart_delay = longer if age < _HEALTHY_SECONDS else 0.0
        try:
            self.start()
        except (SetupError, OSError) as error:
            self._started = time.monotonic()
            if self._last_error != str(error):
                _log.error("cannot restart a child yet", child=self.name, cause=str(error))
            self._last_error = str(error)
        else:
            _log.warning("restarting a child", child=self.name, exit_code=exit_code)
            self._last_error = None

    def _set_up_and_run(self, parent: int) -> None:
        # A process group of its own keeps Ctrl-C away, so the parent can stop children in order.
        # A session would too, but Linux compares `nice` values only within a session.
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # Or `stty tostop` stops it when it logs.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)
        die_with_parent(parent)
        self.run()

    def _stop_if_file_missing(self) -> None:
        missing = self.needs and not os.path.exists(self.needs)  # noqa: PTH110 (never raises)
        if missing and self.process and self.alive() and not self._told_to_stop:
            _log.warning("a child's file was removed", child=self.name, path=str(self.needs))
            self._told_to_stop = True
            self.process.terminate()


@contextlib.contextmanager
def running(children: Sequence[Child]) -> Iterator[None]:
    """Start the children, and stop them when the block ends."""
    try:
        for child in children:
            child.start()
        yield
    finally:
        stop_all(children)


def supervise(children: Sequence[Child], stop: StopSignal) -> None:
    """Restart each child that dies, until a stop signal arrives."""
    while not stop.wait(_POLL_SECONDS):
        for child in children:
            child.restart_if_dead()


def stop_all(children: Sequence[Child]) -> None:
    """Send SIGTERM to every child, wait for each, and kill those that take too long."""
    for child in children:
        if child.process:
            child.process.terminate()
    began = time.monotonic()
    while alive := [child for child in children if child.alive()]:
        for child in alive:
            group = child.process and child.process.pid
            if group and time.monotonic() > began + child.stop_seconds:
                with contextlib.suppress(OSError):  # It has just exited.
                    os.killpg(group, signal.SIGKILL)
        time.sleep(0.01)


def die_with_parent(parent: int) -> None:
    """Ask Linux to send this process SIGTERM when its parent dies, even by `kill -9`."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    if os.getppid() != parent:  # The parent died before the request was made.
        os._exit(1)
