"""Runs a bot as a child process, which may hang, crash or write anything."""

import os
import selectors
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import IO, NamedTuple, cast

from greed.ai.bots.arena import Fault
from greed.ai.position import Move, Position
from greed.cli.arena.protocol import position_line, read_move

# Without this limit, a program that always hangs would hold up every game of a round robin.
_MOST_FAILED_STARTS = 3
MOST_BYTES = 64 * 1024  # In one answer.
_STDERR_KEPT = 2000
_EXIT_SECONDS = 0.5

# A shell script that kills a process group when its input closes. The input is a pipe from this
# process, so it closes however this process ends, even by kill -9.
_GUARD = 'read -r _; kill -s KILL -- "-$0"'


class TimeLimits(NamedTuple):
    move_seconds: float
    start_seconds: float


# The most that the flags allow. A policy with no time limit gets these.
LONGEST_LIMITS = TimeLimits(move_seconds=86_400, start_seconds=86_400)


class Program:
    """A policy that asks a program. The program starts when first asked, and again after a kill."""

    def __init__(self, command: Sequence[str], limits: TimeLimits) -> None:
        self._command = command
        self._limits = limits
        self._process: Process | None = None
        self._starts = 0
        self._has_moved = False

    def __call__(self, position: Position) -> Move:
        seconds = self._limits.move_seconds
        if self._process is None:
            self._process = self._start()
            seconds += self._limits.start_seconds
        answer = self._process.ask(position_line(position), seconds)
        try:
            move = read_move(answer)
        except (ValueError, RecursionError) as error:
            raise Fault(f"answered {quoted(answer)}, which is not a move. {error}.") from None
        self._has_moved = True
        return move

    def kill(self) -> str:
        """Kill the program, and return the end of what it wrote to stderr."""
        process, self._process = self._process, None
        return process.kill() if process else ""

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _start(self) -> "Process":
        if self._starts >= _MOST_FAILED_STARTS and not self._has_moved:
            raise Fault(f"was not started again, after {self._starts} starts without a move.")
        self._starts += 1
        return Process(self._command)


class Process:
    """A child process that answers each line with one line.

    It leads its own process group, so that any process it starts is killed with it.
    """

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._child = child = Popen(
                command, bufsize=0, stdin=PIPE, stdout=PIPE, stderr=PIPE, start_new_session=True
            )
        except OSError as error:
            raise Fault(f"could not be started: {error.strerror}.") from None
        self._guard = Popen(
            ["/bin/sh", "-c", _GUARD, str(child.pid)],
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            start_new_session=True,
        )
        self._pipes = cast(list[IO[bytes]], [child.stdin, child.stdout, child.stderr])
        self._stdin, self._stdout, self._stderr = self._pipes
        for pipe in self._pipes:
            os.set_blocking(pipe.fileno(), False)
        self._selector = selectors.PollSelector()
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)
        self._stderr_tail = b""
        self._is_new = True

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line and return the answer, ignoring blank lines.

        Raise Fault unless exactly one line comes back in time.
        """
        deadline = time.monotonic() + seconds
        if not self._is_new and (unasked := self._read(0).strip()):
            raise Fault(f"wrote a line that was not asked for: {quoted(unasked)}")
        self._is_new = False
        self._write(line)
        received = b""
        while b"\n" not in received.lstrip():
            if len(received) > MOST_BYTES:
                raise Fault(f"wrote over {MOST_BYTES:,} bytes without ending a line.")
            left = deadline - time.monotonic()
            received += self._read(max(left, 0))
            if left <= 0 and b"\n" not in received.lstrip():
                unended = f" It had not ended the line {quoted(received)}" * bool(received)
                raise Fault(f"did not answer in {seconds:g} s.{unended}")
        if b"\n" in (answer := received.strip()):
            raise Fault(f"wrote more than one line: {quoted(answer)}")
        return answer

    def close(self) -> None:
        """Close the process's input, give it a moment to exit by itself, and then kill it."""
        self._stdin.close()
        with suppress(TimeoutExpired):
            self._child.wait(_EXIT_SECONDS)
        self.kill()

    def kill(self) -> str:
        """Kill the process group, and return the end of what it wrote to stderr."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._guard.kill()
        self._guard.communicate()
        self._child.wait()
        self._keep_stderr(self._stderr.read(MOST_BYTES) or b"")
        for pipe in self._pipes:
            pipe.close()
        return self._stderr_tail.decode(errors="replace").strip()

    def _write(self, line: bytes) -> None:
        try:
            written = self._stdin.write(line)
        except BrokenPipeError:
            raise self._closed_pipe_fault("input") from None
        if written != len(line):
            raise Fault("does not read its input.")

    def _read(self, seconds: float) -> bytes:
        """Wait up to `seconds` for output, and return what came on stdout, which may be nothing.

        Stderr is read too, so that the process never blocks on a full pipe.
        """
        ready = [key.fileobj for key, _ in self._selector.select(seconds)]
        if self._stderr in ready:
            if output := self._stderr.read(MOST_BYTES):
                self._keep_stderr(output)
            else:
                self._selector.unregister(self._stderr)
        if self._stdout not in ready:
            return b""
        if not (received := self._stdout.read(MOST_BYTES)):
            raise self._closed_pipe_fault("output")
        return received

    def _keep_stderr(self, output: bytes) -> None:
        self._stderr_tail = (self._stderr_tail + output)[-_STDERR_KEPT:]

    def _closed_pipe_fault(self, pipe: str) -> Fault:
        try:
            status = self._child.wait(_EXIT_SECONDS)
        except TimeoutExpired:
            return Fault(f"closed its {pipe}.")
        if status < 0:
            return Fault(f"was killed by signal {-status}.")
        return Fault(f"exited with status {status}.")


def quoted(output: bytes) -> str:
    return repr(output[:200].decode(errors="replace")) + "..." * (len(output) > 200)
