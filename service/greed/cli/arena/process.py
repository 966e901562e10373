"""A child process that is asked a line and answers a line, and is trusted with nothing."""

import os
import selectors
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import IO, cast

from greed.ai.bots.arena import Fault

MOST_BYTES = 64 * 1024
_STDERR_KEPT = 2000
_EXIT_SECONDS = 0.5

# It waits on a pipe that closes however this process ends, even by kill -9.
_GUARD = 'read -r _; kill -s KILL -- "-$0"'


class Process:
    """It leads a process group, so that whatever it starts ends with it."""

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
        """Raises Fault unless exactly one line comes back in time. Blank lines do not count."""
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
        """End its input, and give it a moment to exit by itself."""
        self._stdin.close()
        with suppress(TimeoutExpired):
            self._child.wait(_EXIT_SECONDS)
        self.kill()

    def kill(self) -> str:
        """Returns the end of what it wrote to stderr."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._guard.kill()
        self._guard.communicate()
        self._child.wait()
        self._keep(self._stderr.read(MOST_BYTES) or b"")
        for pipe in self._pipes:
            pipe.close()
        return self._stderr_tail.decode(errors="replace").strip()

    def _write(self, line: bytes) -> None:
        try:
            written = self._stdin.write(line)
        except BrokenPipeError:
            raise self._gone("input") from None
        if written != len(line):
            raise Fault("does not read its input.")

    def _read(self, seconds: float) -> bytes:
        """What has come on stdout, if anything. Stderr is drained, so that it never blocks."""
        ready = [key.fileobj for key, _ in self._selector.select(seconds)]
        if self._stderr in ready:
            if said := self._stderr.read(MOST_BYTES):
                self._keep(said)
            else:
                self._selector.unregister(self._stderr)
        if self._stdout not in ready:
            return b""
        if not (received := self._stdout.read(MOST_BYTES)):
            raise self._gone("output")
        return received

    def _keep(self, said: bytes) -> None:
        self._stderr_tail = (self._stderr_tail + said)[-_STDERR_KEPT:]

    def _gone(self, pipe: str) -> Fault:
        try:
            status = self._child.wait(_EXIT_SECONDS)
        except TimeoutExpired:
            return Fault(f"closed its {pipe}.")
        if status < 0:
            return Fault(f"was killed by signal {-status}.")
        return Fault(f"exited with status {status}.")


def quoted(output: bytes) -> str:
    return repr(output[:200].decode(errors="replace")) + "..." * (len(output) > 200)
