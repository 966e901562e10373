"""Asking the player for a move. The server's options are the only judge of what is legal."""

import re
from collections.abc import Callable
from typing import NamedTuple

import click
from rich.console import Console
from rich.text import Text

from greed.cli.narration import dice, named, rules_of
from greed.cli.play.client import Json
from greed.rules.faces import Face

_ANSWER = re.compile(r"(?P<number>[0-9]{1,3})?[\s,]*(?P<then>r|roll|b|bank)?")
_HINTS_SHOWN = 3


class TypedMove(NamedTuple):
    action: str
    set_aside: list[int] | None = None


class Mistyped(Exception):
    """An answer that makes no move, and why."""


class Prompt:
    """One decision. Nothing is sent until it is whole, so the player can change their mind."""

    def __init__(self, console: Console, game: Json, asides: dict[str, Callable[[], None]]) -> None:
        self._console = console
        self._turn = turn = game["turn"]
        self._rules = rules_of(game["rules"])
        self._asides = asides
        self._options: list[Json] = turn["options"]
        self._chosen: Json | None = None

    def ask(self) -> TypedMove:
        """Raises click.Abort if the player quits."""
        self._list_options()
        if len(self._options) == 1:
            self._chosen = self._options[0]
        while True:
            answer = click.prompt(self._question(), default="", show_default=False)
            try:
                if move := self._interpret(answer.strip().lower()):
                    return move
            except Mistyped as mistake:
                self._console.print(Text(f"  {mistake}", "yellow"))

    def _interpret(self, answer: str) -> TypedMove | None:
        if answer in ("q", "quit"):
            raise click.Abort
        if answer == "resign":
            return TypedMove("resign") if click.confirm("Resign this game for good?") else None
        if answer in self._asides:
            self._asides[answer]()
            return None
        if not answer and self._turn["phase"] == "roll":
            return TypedMove("roll")
        if not answer and self._must_choose:
            answer = "1"
        parts = _ANSWER.fullmatch(answer)
        if not parts or not any(parts.groups()):
            wrong = f"{answer[:20]!r} is not a choice here. " if answer else ""
            raise Mistyped(f"{wrong}{self._guidance()} (? for help)")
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
            raise Mistyped(f"There is no choice {number}. {self._guidance()}")
        self._chosen = self._options[number - 1]

    def _move(self, action: str) -> TypedMove:
        if self._must_choose:
            raise Mistyped(f"Set dice aside first. {self._guidance()}")
        if action == "bank" and self._turn["phase"] == "roll":
            raise Mistyped(f"There is nothing to bank yet. {self._guidance()}")
        if action == "bank" and not (self._chosen or self._turn)["can_bank"]:
            raise Mistyped("The house rules ask for more points before you bank. Type r to roll.")
        return TypedMove(action, self._chosen["positions"] if self._chosen else None)

    def _guidance(self) -> str:
        if self._turn["phase"] == "roll":
            return "Press Enter to roll."
        if self._must_choose:
            return f"Type a number from 1 to {len(self._options)}."
        return "Type r to roll or b to bank."

    def _question(self) -> str:
        if self._turn["phase"] == "roll":
            return "Press Enter to roll"
        if self._must_choose:
            return f"Keep which? (1-{len(self._options)}, Enter for 1, h for a hint)"
        after = self._chosen or self._turn
        total = self._turn["points"] + (self._chosen["points"] if self._chosen else 0)
        roll = f"Roll {_dice_count(after['dice_left'])}"
        if not after["can_bank"]:
            return f"{total} is too few to bank. {roll}? (r)"
        return f"{roll} or bank {total}? (r/b)"

    def _list_options(self) -> None:
        widest = max((len(option["positions"]) for option in self._options), default=0)
        digits = max([4, *(len(str(option["points"])) for option in self._options)])
        for number, option in enumerate(self._options, 1):
            faces = _faces(self._turn, option["positions"])
            kept = dice(faces, self._rules.pips)
            kept.pad_right(widest * len("[1] " if self._rules.pips else "[Eg] ") - kept.cell_len)
            points = f"{option['points']:>{digits}}"
            left = (f"  leaves {_dice_count(option['dice_left'])}", "dim")
            self._console.print(
                Text.assemble(
                    (f"{number:>5}) ", "bold"), kept, points, left, named(faces, self._rules)
                )
            )


def show_hint(console: Console, game: Json, advice: Json) -> None:
    turn, pips = game["turn"], rules_of(game["rules"]).pips
    chance = "chance" if advice["exact"] else "estimated chance"
    console.print(Text(f"  The best moves, by {chance} of winning:", "cyan"))
    numbers = {tuple(_faces(turn, o["positions"])): n for n, o in enumerate(turn["options"], 1)}
    for move in advice["moves"][:_HINTS_SHOWN]:
        words, keys = Text(move["then"]), move["then"][0]
        if positions := move["set_aside"]:
            words = Text.assemble("keep ", dice(_faces(turn, positions), pips), " and ", words)
            keys = f"{numbers[tuple(_faces(turn, positions))]}{keys}"
        odds = (f"{move['win_probability']:>9.1%}  ", "cyan")
        console.print(Text.assemble(odds, words, (f"  (type {keys})", "dim")))


def _faces(turn: Json, positions: list[int]) -> list[Face]:
    """In the order of their first showing, so that dice alike sit together."""
    roll: list[Face] = turn["roll"]
    return sorted((roll[position] for position in positions), key=roll.index)


def _dice_count(count: int) -> str:
    return {1: "1 die", 6: "6 fresh dice"}.get(count, f"{count} dice")
