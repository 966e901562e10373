"""Runs one game: prints its events, and asks for a move on the player's turn."""

import secrets
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

import click
from rich.console import Console
from rich.text import Text

from greed import wire
from greed.cli.narration import Narrator
from greed.cli.play.advisor import Advisor, AdvisorOptions, TypedMove
from greed.cli.play.errors import explain
from greed.cli.play.prompt import ServerDicePrompt
from greed.cli.play.real_dice_prompt import UNDO, RealDicePrompt
from greed.cli.play.screens import note
from greed.cli.play.typed_dice import tidy
from greed.client.errors import ApiError
from greed.client.table import Table

# An AI's whole turn arrives at once. Pausing for these seconds after each event makes it readable.
_PAUSES = {"dice_rolled": 0.7, "dice_set_aside": 0.5, "turn_banked": 0.7, "greeded_out": 1.0}
_SEATING = ("game_created", "player_joined", "player_left")
_GAME_MOVED_ON = ("stale_version", "not_your_turn", "game_finished", "already_resigned")


def new_nonce() -> str:
    return secrets.token_hex(12)


class GameLoop:
    """Plays the table's seats. If it has none, it watches."""

    def __init__(self, table: Table, console: Console, options: AdvisorOptions) -> None:
        self._table = table
        self._console = console
        self._advisor_options = options
        self._narrator = Narrator()
        self._skipping = False

    def run(self) -> wire.Game:
        """Return the game when it is over. Raise `click.Abort` if the player quits."""
        last_printed = self._catch_up()
        while True:
            game = self._table.game
            if game.version != last_printed.version:
                last_printed = self._follow(last_printed)
            elif game.status == "finished":
                return game
            elif game.turn and self._table.is_my_turn:
                self._play(game, game.turn)
            elif game.turn and self._may_undo_while_waiting(game, game.turn):
                self._listen_for_undo(game, game.turn)
                self._table.refresh()
            else:
                last_printed = self._follow(last_printed)

    def _catch_up(self) -> wire.Event:
        """Print the players and the current turn, but no earlier one. Return the last event."""
        events = self._table.log().events
        turns = [event.version for event in events if event.type == "turn_started"]
        for event in events:
            line = self._narrator.tell(event)
            if line and (event.type in _SEATING or event.version >= max(turns, default=0)):
                self._console.print(line)
        self._table.refresh()
        return events[-1]

    def _follow(self, last_printed: wire.Event) -> wire.Event:
        """Wait for an event after `last_printed`, print all that there are, and return the last."""
        try:
            for event in self._table.events(last_printed):
                last_printed = event
                if line := self._narrator.tell(event):
                    self._console.print(line)
                self._pause_after(event)
                if event.version > self._table.game.version:
                    self._table.refresh()
                if event.version >= self._table.game.version:
                    break
        except ApiError as error:
            if error.code != "log_rewound":
                raise
            self._console.print(Text("\nThe server has lost this game's latest moves.", "yellow"))
            return self._catch_up()
        return last_printed

    def _pause_after(self, event: wire.Event) -> None:
        """Pause after an event. Enter skips all pauses until the player's next turn."""
        seconds, game, seats = _PAUSES.get(event.type), self._table.game, self._table.seats
        if self._skipping or not seconds or not self._console.is_terminal:
            return
        if event.seat in seats and event.type != "greeded_out":
            return
        # Do not pause if the player's own turn clock may already be running, or if the pause could
        # swallow real dice that the next player is typing.
        if seats and (game.turn_seconds or game.real_dice):
            return
        if not _can_poll_keyboard():
            time.sleep(seconds)
        elif _line_typed_within(seconds) is not None:
            self._skipping = True

    def _may_undo_while_waiting(self, game: wire.Game, turn: wire.Turn) -> bool:
        """Return whether a person on another device is on turn, in a game with real dice."""
        if not (game.real_dice and self._table.seats):
            return False
        return game.players[turn.seat].kind == "human" and _can_poll_keyboard()

    def _listen_for_undo(self, game: wire.Game, turn: wire.Turn) -> None:
        answer = _line_typed_within(1)
        if answer in UNDO and not game.undo:
            self._console.print(Text("  There is nothing to undo.", "yellow"))
        elif answer in UNDO:
            with self._explaining_refusals():
                self._table.undo()
        elif answer:
            on_turn = self._narrator.name(turn.seat)
            words = Text.assemble("  It is ", on_turn, "'s turn. You can type undo, or q to quit.")
            self._console.print(words, style="yellow")

    def _play(self, game: wire.Game, turn: wire.Turn) -> None:
        self._skipping = False
        advisor = Advisor(self._table, self._console, turn, self._advisor_options)
        prompt = RealDicePrompt if game.real_dice else ServerDicePrompt
        with self._explaining_refusals():
            self._send(prompt(self._console, game, turn, advisor).ask(), turn.seat)

    @contextmanager
    def _explaining_refusals(self) -> Iterator[None]:
        """Let the player go on after a refusal that no prompt could have foreseen."""
        try:
            yield
        except ApiError as error:
            if error.code in _GAME_MOVED_ON:
                self._console.print(Text("  The game moved on before you answered.", "yellow"))
            elif error.code in ("cannot_correct", "too_long"):
                self._console.print(note(explain(error)))
            else:
                raise
            self._table.refresh()

    def _send(self, move: TypedMove, seat: int) -> None:
        table = self._table
        match move.action:
            case "roll":
                nonce = None if move.faces else new_nonce()
                carry = move.carry_over
                table.roll(
                    set_aside=move.set_aside, faces=move.faces, nonce=nonce, carry_over=carry
                )
            case "set-aside":
                table.set_aside(move.set_aside or ())
            case "bank":
                table.bank(set_aside=move.set_aside)
            case "record":
                table.record(move.points)
            case "correct":
                table.correct(turn=move.turn, points=move.points)
            case "undo":
                table.undo()
            case "resign":
                table.resign(seat=seat)
            case _:
                assert_never(move.action)


def _can_poll_keyboard() -> bool:
    return sys.platform != "win32" and sys.stdin.isatty()


def _line_typed_within(seconds: float) -> str | None:
    """Return the line that the player types, if any. Raise `click.Abort` if they quit."""
    if not select.select([sys.stdin], [], [], seconds)[0]:
        return None
    line = sys.stdin.readline()
    if not line or tidy(line) in ("q", "quit"):
        raise click.Abort
    return tidy(line)
