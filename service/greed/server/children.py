"""Child processes that are restarted when they die, and that do not outlive their parent."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import structlog

from greed.settings import SetupError

PYTHON = (sys.executable, "-P", "-m")  # -P: a greed.py in the current folder must not load.

_PR_SET_PDEATHSIG = 1
_STOP_SECONDS = 25.0
_HEALTHY_SECONDS = 5.0
_LONGEST_PAUSE = 5.0

_log = structlog.get_logger()


@dataclass
class Child:
    """Restarted too if it loses the file that it `needs`, as to a cleaner of the temp folder."""

    name: str
    command: Sequence[str]
    environ: Mapping[str, str] | None = None
    descriptors: Sequence[int] = ()
    needs: Path | None = None
    process: subprocess.Popen[bytes] | None = None
    _started: float = 0.0
    _pause: float = 0.0
    _obstacle: str | None = None
    _told_to_stop: bool = False

    def start(self) -> None:
        # In a session of its own, Ctrl-C reaches only the parent, which stops children in order.
        self.process = subprocess.Popen(
            self.command,
            env=self.environ,
            pass_fds=self.descriptors,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=partial(die_with_parent, os.getpid()),
        )
        self._started, self._told_to_stop = time.monotonic(), False

    def alive(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def revive(self) -> None:
        """At once the first time, and more slowly if it keeps dying young."""
        self._stop_if_deprived()
        age = time.monotonic() - self._started
        if self.process is None or self.alive() or age < self._pause:
            return
        exit_code = self.process.returncode
        self._pause = min(_LONGEST_PAUSE, self._pause + 0.5) if age < _HEALTHY_SECONDS else 0.0
        try:
            self.start()
        except (SetupError, OSError) as error:
            self._started = time.monotonic()
            if self._obstacle != (obstacle := str(error)):
                _log.error("cannot restart a child yet", child=self.name, cause=obstacle)
            self._obstacle = obstacle
        else:
            _log.warning("restarting a child", child=self.name, exit_code=exit_code)
            self._obstacle = None

    def _stop_if_deprived(self) -> None:
        lost = self.needs and not os.path.exists(self.needs)  # noqa: PTH110 (never raises)
        if lost and self.process and self.alive() and not self._told_to_stop:
            _log.warning("a child's file was removed", child=self.name, path=str(self.needs))
            self._told_to_stop = True
            self.process.terminate()


def stop_all(children: Sequence[Child]) -> None:
    running = [child.process for child in children if child.process and child.alive()]
    for process in running:
        process.terminate()
    until = time.monotonic() + _STOP_SECONDS
    for process in running:
        try:
            process.wait(max(0.0, until - time.monotonic()))
        except subprocess.TimeoutExpired:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def die_with_parent(parent: int) -> None:
    """Has the kernel send SIGTERM when the parent goes, even by kill -9. Linux only."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
    if os.getppid() != parent:  # It went before the kernel was asked.
        os._exit(1)


class StopSignal:
    """Notes Ctrl-C, SIGTERM or a closed terminal, for the main loop to act on."""

    def __init__(self) -> None:
        self.received = False
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, self._note)

    def wait(self, seconds: float = float("inf")) -> bool:
        until = time.monotonic() + seconds
        while not self.received and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))
        return self.received

    def _note(self, *_: object) -> None:
        self.received = True
