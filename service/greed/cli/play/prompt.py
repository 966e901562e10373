"""Asks the player for a move, and shows hints, scores and help.

The legal moves come from the server's `options`, so nothing here scores dice.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import click
from rich.console import Console, Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from greed.cli.narration import combination_suffix, dice, printable, rules_of
from greed.cli.play.client import Json
from greed.rules import score_sheet
from greed.rules.faces import Face
from greed.rules.house_rules import HouseRules

_ANSWER = re.compile(r"(?P<number>[0-9]{1,3})?[\s,]*(?P<then>r|roll|b|bank)?")
_HINTS_SHOWN = 3
_BAR_WIDTH = 20
_HELP = """\
Set aside dice that score, then bank the turn's points or roll the rest.
A roll with nothing that scores is a GREED OUT, and the turn's points are lost.

  2       keep choice 2 of the list      h       a hint
  r, b    roll, or bank                  s       the scores
  2r, 2b  keep choice 2, then move       q       quit, keeping your seat
                                         resign  give up the game"""
_TWO_ES = "[Eg] is the green E and [Eb] the blue one. They never match."


class TypedMove(NamedTuple):
    action: str
    set_aside: list[int] | None = None


class InvalidAnswer(Exception):
    """The player's answer is not a valid move. The message says why."""


class Prompt:
    """Asks for one move.

    Nothing is sent until the move is complete, so the player can change their mind. `actions` maps
    answers that are not moves, such as "h", to what they do.
    """

    def __init__(
        self, console: Console, game: Json, actions: dict[str, Callable[[], None]]
    ) -> None:
        self._console = console
        self._turn = turn = game["turn"]
        self._rules = rules_of(game["rules"])
        self._actions = actions
        self._options: list[Json] = turn["options"]
        self._chosen: Json | None = None

    def ask(self) -> TypedMove:
        """Ask until the player gives a valid move. Raise `click.Abort` if they quit."""
        self._list_options()
        if len(self._options) == 1:
            self._chosen = self._options[0]
        while True:
            answer = click.prompt(self._question(), default="", show_default=False)
            try:
                if move := self._interpret(answer.strip().lower()):
                    return move
            except InvalidAnswer as mistake:
                self._console.print(Text(f"  {mistake}", "yellow"))

    def _interpret(self, answer: str) -> TypedMove | None:
        if answer in ("q", "quit"):
            raise click.Abort
        if answer == "resign":
            return (
                TypedMove("resign")
                if click.confirm("Resign this game? You cannot undo this.")
                else None
            )
        if answer in self._actions:
            self._actions[answer]()
            return None
        if not answer and self._turn["phase"] == "roll":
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

    def _move(self, action: str) -> TypedMove:
        if self._must_choose:
            raise InvalidAnswer(f"Set dice aside first. {self._guidance()}")
        if action == "bank" and self._turn["phase"] == "roll":
            raise InvalidAnswer(f"There is nothing to bank yet. {self._guidance()}")
        if action == "bank" and not (self._chosen or self._turn)["can_bank"]:
            raise InvalidAnswer(
                "The house rules ask for more points before you bank. Type r to roll."
            )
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
            return f"{total} is not enough to bank. {roll}? (r)"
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
                    (f"{number:>5}) ", "bold"),
                    kept,
                    points,
                    left,
                    combination_suffix(faces, self._rules),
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


def scores(game: Json) -> Padding:
    target = game["rules"]["target"]
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "left", "right"):
        table.add_column(justify=justify)
    for player in game["players"]:
        filled = min(_BAR_WIDTH, player["score"] * _BAR_WIDTH // target)
        table.add_row(
            Text(printable(player["name"] or "open seat")),
            Text.assemble(("#" * filled, "green"), ("." * (_BAR_WIDTH - filled), "dim")),
            Text("resigned" if player["resigned"] else f"{player['score']} / {target}"),
        )
    return Padding(table, (0, 2), expand=False)


def score_to_beat(game: Json, seat: int) -> Text:
    rivals = (p["score"] for p in game["players"] if p["seat"] != seat and not p["resigned"])
    return Text(f"  Your last turn. The score to beat is {max(rivals)}.", "bold magenta")


def help_page(rules: HouseRules) -> Group:
    table = Table.grid(padding=(0, 2))
    for justify in ("right", "left", "left"):
        table.add_column(justify=justify)
    for row in score_sheet.rows(rules):
        table.add_row(Text(str(row.points)), dice(row.faces, rules.pips), Text(row.name))
    keys = Text(_HELP if rules.pips else f"{_HELP}\n\n{_TWO_ES}")
    return Group(keys, Padding(table, (1, 2), expand=False), Text(score_sheet.note(rules)))


def _faces(turn: Json, positions: list[int]) -> list[Face]:
    """Return the faces at these positions, with equal faces next to each other."""
    roll: list[Face] = turn["roll"]
    return sorted((roll[position] for position in positions), key=roll.index)


def _dice_count(count: int) -> str:
    return {1: "1 die", 6: "6 fresh dice"}.get(count, f"{count} dice")
