"""Asks the player for a move.

The legal moves come from the server's `options`, so nothing here scores dice.
"""

import re
from abc import ABC, abstractmethod
from typing import Literal

import click
from rich.console import Console, Group

from greed import wire
from greed.cli.narration import printable
from greed.cli.play import screens
from greed.cli.play.advisor import Advisor, TypedMove
from greed.cli.play.typed_dice import InvalidAnswer, tidy

_ANSWER = re.compile(r"(?P<number>[0-9]{1,3})?[\s,]*(?P<then>r|roll|b|bank)?")
CARRY_OVER = ("c", "carry", "carry over", "carry-over")


class Prompt(ABC):
    """Asks for one move, and handles the answers that every kind of game has, such as "h"."""

    _KEYS: str

    def __init__(
        self, console: Console, game: wire.Game, turn: wire.Turn, advisor: Advisor
    ) -> None:
        self._console = console
        self._game = game
        self._turn = turn
        self._player = game.players[turn.seat]
        self._name = printable(self._player.name)
        self._rules = game.rules.house_rules()
        self._advisor = advisor
        self._options = turn.options

    def ask(self) -> TypedMove:
        """Ask until the player gives a valid move. Raise `click.Abort` if they quit."""
        if self._turn.phase == "roll":
            self._console.print(
                Group(screens.scores(self._game), *screens.turn_notes(self._game, self._turn))
            )
        numbered = not self._game.real_dice
        for line in screens.options(self._turn, self._rules, numbered):
            self._console.print(line)
        while True:
            answer = tidy(click.prompt(self._question(), default="", show_default=False))
            try:
                if move := self._respond(answer):
                    return move
            except InvalidAnswer as mistake:
                self._console.print(screens.note(str(mistake)))

    @abstractmethod
    def _question(self) -> str: ...

    @abstractmethod
    def _interpret(self, answer: str) -> TypedMove | None:
        """Return the move that the answer completes, if any, or raise `InvalidAnswer`."""

    @abstractmethod
    def _keys_for(self, move: wire.RankedMove) -> str:
        """Return what to type for a move from the advice."""

    def _respond(self, answer: str) -> TypedMove | None:
        match answer:
            case "q" | "quit":
                raise click.Abort
            case "resign":
                if click.confirm(f"Resign this game as {self._name}? You cannot undo this."):
                    return TypedMove("resign")
            case "h" | "hint":
                hint = screens.hint(
                    self._turn, self._rules.pips, self._advisor.advice, self._keys_for
                )
                self._console.print(Group(*hint))
            case "s" | "scores":
                self._console.print(screens.scores(self._game))
            case "?" | "help":
                self._console.print(screens.help_page(self._KEYS, self._rules))
            case _:
                move = self._interpret(answer)
                return move if move and self._advisor.approves(move) else None
        return None

    def _check_carry_over(self) -> None:
        if not self._turn.carry:
            raise InvalidAnswer("No carry-over is on offer.")

    def _check_bank(self, after: wire.SetAsideOption | wire.Turn) -> None:
        """Refuse a bank that the house rules forbid. `after` is an option, or else the turn."""
        if self._rules.must_roll(after.dice_left):
            raise InvalidAnswer("Hot dice: the house rules say that you must roll all six again.")
        if not after.can_bank:
            least = self._rules.least_bank(self._player.score)
            raise InvalidAnswer(
                f"The house rules ask for more points before you bank. You need {least}."
            )

    def _roll_or_bank(self, after: wire.SetAsideOption | wire.Turn, points: int) -> tuple[str, str]:
        """Return the question that follows a set-aside, and the letters that answer it."""
        roll = f"Roll {screens.dice_to_roll(after.dice_left)}"
        if self._rules.must_roll(after.dice_left):
            return f"Hot dice! You must roll all 6, with {points} at stake.", "r"
        if not after.can_bank:
            least = self._rules.least_bank(self._player.score)
            return f"You have {points}, and need {least} to bank. {roll}?", "r"
        return f"{roll} or bank {points}?", "r/b"


class ServerDicePrompt(Prompt):
    """Asks for a move when the server rolls the dice.

    Nothing is sent until the move is complete, so the player can change their mind.
    """

    _KEYS = """\
  2       keep choice 2 of the list      h       a hint
  r, b    roll, or bank                  s       the scores
  2r, 2b  keep choice 2, then move       q       quit, keeping your seat
  c       take a carry-over, if offered  resign  give up the game"""

    def __init__(
        self, console: Console, game: wire.Game, turn: wire.Turn, advisor: Advisor
    ) -> None:
        super().__init__(console, game, turn, advisor)
        self._chosen = self._options[0] if len(self._options) == 1 else None

    def _interpret(self, answer: str) -> TypedMove | None:
        if answer in CARRY_OVER:
            self._check_carry_over()
            return TypedMove("roll", carry_over=True)
        if not answer and self._turn.phase == "roll":
            return TypedMove("roll")
        if not answer and self._must_choose:
            answer = "1"
        parts = _ANSWER.fullmatch(answer)
        if not parts or not any(parts.groups()):
            wrong = f"{answer[:20]!r} is not a choice here. " if answer else ""
            raise InvalidAnswer(f"{wrong}{self._guidance()} (? for help)")
        if parts["number"]:
            self._choose(int(parts["number"]))
        if not parts["then"]:
            return None
        return self._move("roll" if parts["then"].startswith("r") else "bank")

    @property
    def _must_choose(self) -> bool:
        return bool(self._options) and self._chosen is None

    def _choose(self, number: int) -> None:
        if not 1 <= number <= len(self._options):
            raise InvalidAnswer(f"There is no choice {number}. {self._guidance()}")
        self._chosen = self._options[number - 1]

    def _move(self, action: Literal["roll", "bank"]) -> TypedMove:
        if self._must_choose:
            raise InvalidAnswer(f"Set dice aside first. {self._guidance()}")
        if action == "bank" and self._turn.phase == "roll":
            raise InvalidAnswer(f"There is nothing to bank yet. {self._guidance()}")
        if action == "bank":
            self._check_bank(self._chosen or self._turn)
        return TypedMove(action, self._chosen.positions if self._chosen else None)

    def _guidance(self) -> str:
        if self._turn.phase == "roll":
            return "Press Enter to roll."
        if self._must_choose:
            return f"Type a number from 1 to {len(self._options)}."
        can_bank = (self._chosen or self._turn).can_bank
        return "Type r to roll or b to bank." if can_bank else "Type r to roll."

    def _question(self) -> str:
        if self._turn.phase == "roll":
            return "Press Enter to roll" + ", or c to carry over" * bool(self._turn.carry)
        if self._must_choose:
            return f"Keep which? (1-{len(self._options)}, Enter for 1, h for a hint)"
        points = self._turn.points + (self._chosen.points if self._chosen else 0)
        return "{} ({})".format(*self._roll_or_bank(self._chosen or self._turn, points))

    def _keys_for(self, move: wire.RankedMove) -> str:
        then: str = "c" if move.carry_over else move.then[0]
        if not move.set_aside:
            return then
        roll = self._turn.roll
        listed = [screens.faces_at(roll, option.positions) for option in self._options]
        return f"{listed.index(screens.faces_at(roll, move.set_aside)) + 1}{then}"
