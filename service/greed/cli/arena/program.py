"""Runs a bot as a child process, which may hang, crash or write anything."""

import asyncio
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, cast

from greed.ai.arena import BotError
from greed.ai.position import Move, Position
from greed.cli.arena.protocol import position_line, read_move

# Without this limit, a program that always hangs would hold up every game of a round robin.
_MOST_FAILED_STARTS = 3
MOST_BYTES = 64 * 1024  # In one answer.
_STDERR_KEPT = 2000
_EXIT_SECONDS = 0.5
_STDIN, _STDOUT, _STDERR = range(3)
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)

_running_groups: set[int] = set()  # The process group of each program that is running.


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
            raise BotError(f"answered {quoted(answer)}, which is not a move. {error}.") from None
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
            raise BotError(f"was not started again, after {self._starts} starts without a move.")
        self._starts += 1
        return Process(self._command)


class Process(asyncio.SubprocessProtocol):
    """A child process that answers each line with one line.

    It leads its own process group, so that any process it starts is killed with it. Policies are
    plain functions, so each child has an event loop that runs only while a caller waits for it.
    """

    def __init__(self, command: Sequence[str]) -> None:
        self._output = self._stderr_tail = b""
        self._closed: set[int] = set()  # The pipes that have closed.
        self._is_new = True
        self._loop = loop = asyncio.new_event_loop()
        start = loop.create_task(
            loop.subprocess_exec(lambda: self, *command, start_new_session=True)
        )
        start.add_done_callback(lambda _: loop.stop())
        self._wait(start.done, LONGEST_LIMITS.start_seconds)
        try:
            self._child, _ = start.result()
        except OSError as error:
            loop.close()
            raise BotError(f"could not be started: {error.strerror}.") from None
        self._stdin = cast(asyncio.WriteTransport, self._child.get_pipe_transport(_STDIN))
        _running_groups.add(self._child.get_pid())
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _stop_with_programs)

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line and return the answer, ignoring blank lines.

        Raise BotError unless exactly one line comes back in time.
        """
        if not self._is_new:
            self._poll()
            if unasked := self._output.strip():
                raise BotError(f"wrote a line that was not asked for: {quoted(unasked)}")
        self._is_new = False
        self._stdin.write(line)
        if self._stdin.is_closing():
            raise self._closed_pipe_error("input")
        if self._stdin.get_write_buffer_size():
            raise BotError("does not read its input.")
        self._wait(self._has_answered, seconds)
        return self._take_line(seconds)

    def close(self) -> None:
        """Close the process's input, give it a moment to exit by itself, and then kill it."""
        self._stdin.close()
        self._wait(self._has_exited, _EXIT_SECONDS)
        self.kill()

    def kill(self) -> str:
        """Kill the process group, and return the end of what it wrote to stderr."""
        _kill_group(self._child.get_pid())
        self._wait(lambda: self._has_exited() and _STDERR in self._closed, _EXIT_SECONDS)
        self._child.close()
        self._poll()
        self._loop.close()
        return self._stderr_tail.decode(errors="replace").strip()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        if fd == _STDERR:
            self._stderr_tail = (self._stderr_tail + data)[-_STDERR_KEPT:]
        elif len(self._output) <= MOST_BYTES:
            self._output += data[: MOST_BYTES + 1 - len(self._output)]
            self._loop.stop()

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        self._closed.add(fd)
        self._loop.stop()

    def process_exited(self) -> None:
        self._loop.stop()

    def _wait(self, is_done: Callable[[], bool], seconds: float) -> None:
        """Run the loop until `is_done` or the time is up. Each callback stops it for a new look."""
        deadline = self._loop.time() + seconds
        while not is_done() and self._loop.time() < deadline:
            timer = self._loop.call_at(deadline, self._loop.stop)
            self._loop.run_forever()
            timer.cancel()

    def _poll(self) -> None:
        """Take in what has already arrived: one pass of the loop reads it, and one delivers it."""
        self._loop.call_soon(self._loop.call_soon, self._loop.stop)
        self._loop.run_forever()

    def _has_answered(self) -> bool:
        output = self._output
        return b"\n" in output.lstrip() or len(output) > MOST_BYTES or _STDOUT in self._closed

    def _has_exited(self) -> bool:
        return self._child.get_returncode() is not None

    def _take_line(self, seconds_waited: float) -> bytes:
        received, self._output = self._output, b""
        if b"\n" in (answer := received.strip()):
            raise BotError(f"wrote more than one line: {quoted(answer)}")
        if b"\n" in received.lstrip():
            return answer
        if len(received) > MOST_BYTES:
            raise BotError(f"wrote over {MOST_BYTES:,} bytes without ending a line.")
        if _STDOUT in self._closed:
            raise self._closed_pipe_error("output")
        unended = f" It had not ended the line {quoted(received)}" if received else ""
        raise BotError(f"did not answer in {seconds_waited:g} s.{unended}")

    def _closed_pipe_error(self, pipe: str) -> BotError:
        self._wait(self._has_exited, _EXIT_SECONDS)
        if (status := self._child.get_returncode()) is None:
            return BotError(f"closed its {pipe}.")
        if status < 0:
            return BotError(f"was killed by signal {-status}.")
        return BotError(f"exited with status {status}.")


def _kill_group(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
    _running_groups.discard(group)


def _stop_with_programs(number: int, _frame: object) -> None:
    """Kill the programs, which a signal to our own group does not reach, and then obey it."""
    for group in list(_running_groups):
        _kill_group(group)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)


def quoted(output: bytes) -> str:
    return repr(output[:200].decode(errors="replace")) + "..." * (len(output) > 200)
