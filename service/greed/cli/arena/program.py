"""A program as a policy: started when it is first asked, and again after each forfeit."""

from collections.abc import Sequence
from typing import NamedTuple

from greed.ai.bots.arena import Fault
from greed.ai.position import Move, Position
from greed.cli.arena.process import Process, quoted
from greed.cli.arena.protocol import position_line, read_move

# Without this limit, one that always hangs would hold up every game of a round robin.
_MOST_FALSE_STARTS = 3


class TimeLimits(NamedTuple):
    move_seconds: float
    start_seconds: float


LONGEST_LIMITS = TimeLimits(move_seconds=86_400, start_seconds=86_400)


class Program:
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
        """Returns the end of what it wrote to stderr."""
        process, self._process = self._process, None
        return process.kill() if process else ""

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _start(self) -> Process:
        if self._starts >= _MOST_FALSE_STARTS and not self._has_moved:
            raise Fault(f"was not started again, after {self._starts} starts without a move.")
        self._starts += 1
        return Process(self._command)
