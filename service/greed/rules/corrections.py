"""Correcting an earlier turn, in a game with real dice.

A correction changes one player's total by the difference, and plays nothing again. A `Game` does
not remember its earlier turns, so that its snapshots stay small. `TurnHistory` reads them from the
log when a correction needs one.
"""

from collections import defaultdict
from collections.abc import Iterable

from greed.rules import events as ev
from greed.rules.actions import Correct
from greed.rules.refusals import CannotCorrect
from greed.rules.state import Game, PlayedTurn, Turn


class TurnHistory:
    """The points of each turn that has ended, after the log's corrections and undos."""

    def __init__(self, entries: Iterable[ev.Entry] = ()) -> None:
        self._number = self._seat = -1  # The turn under way.
        self._results: defaultdict[int, list[PlayedTurn]] = defaultdict(list)  # The latest stands.
        self._written: list[tuple[int, int]] = []  # The version and turn number of each result.
        for entry in entries:
            self.add(entry)

    def turn(self, number: int) -> PlayedTurn | None:
        results = self._results.get(number)
        return results[-1] if results else None

    def add(self, entry: ev.Entry) -> None:
        match event := entry.event:
            case ev.TurnStarted():
                self._number, self._seat = event.number, event.seat
            case ev.TurnBanked():
                self._write(entry.version, self._number, PlayedTurn(event.seat, event.points))
            case ev.GreededOut() | ev.PlayerResigned() if event.seat == self._seat:
                self._write(entry.version, self._number, PlayedTurn(event.seat, 0))
            case ev.TurnCorrected():
                self._write(entry.version, event.number, PlayedTurn(event.seat, event.points))
            case ev.MoveUndone():
                self._number, self._seat = event.restored.number, event.restored.seat
                while self._written and self._written[-1][0] > event.back_to:
                    self._results[self._written.pop()[1]].pop()

    def _write(self, version: int, number: int, result: PlayedTurn) -> None:
        self._results[number].append(result)
        self._written.append((version, number))


def correction_event(game: Game, current: Turn, move: Correct) -> ev.TurnCorrected:
    """Return the event that gives an earlier turn its new points, or refuse the correction."""
    if move.played is None:
        ended = f"Choose a turn from 1 to {current.number - 1}." if current.number > 1 else ""
        raise CannotCorrect(f"Turn {move.number} has not ended. {ended or 'No turn has, yet.'}")
    player = game.players[move.played.seat]
    if not game.enters_dice(player.seat):
        raise CannotCorrect(
            f"An AI played turn {move.number} with the server's dice. Choose a person's turn."
        )
    if current.phase != "roll":
        raise CannotCorrect(
            "A correction is made between turns. Finish this turn first, or undo to its start."
        )
    total, target = player.score - move.played.points + move.points, game.rules.target
    if total < 0:
        raise CannotCorrect(
            f"That would take the total to {total}, because of a later penalty. "
            "Undo back to that turn instead."
        )
    if (total >= target) != (player.score >= target):
        raise CannotCorrect(
            f"That would take the total from {player.score} to {total}, across the target of "
            f"{target}, and so change how the game ends. Undo back to that turn instead."
        )
    return ev.TurnCorrected(player.seat, move.number, move.points, total)
