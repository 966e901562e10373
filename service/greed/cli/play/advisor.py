"""Fetches advice for a turn, and asks the player to confirm a move that they may regret."""

import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import click
from rich.console import Console
from rich.text import Text

from greed import wire
from greed.cli.coaching_words import cost_words, facts_line
from greed.cli.play import screens
from greed.cli.play.typed_dice import tidy
from greed.client.errors import ApiError
from greed.client.table import Table
from greed.rules.faces import Face
from greed.rules.scoring import greeds_out

_COACH_ASKS_ABOVE = 0.02


class TypedMove(NamedTuple):
    """A move that the player asked for. `action` is the last part of its route."""

    action: Literal["roll", "set-aside", "bank", "record", "correct", "undo", "resign"]
    set_aside: Sequence[int] | None = None
    carry_over: bool = False
    faces: list[Face] | None = None
    points: int = 0
    turn: int = 0  # The number of the turn to correct.


class AdvisorOptions(NamedTuple):
    """`coach` is the flag `--coach`. `interactive` is false if a script is typing the moves."""

    coach: bool
    interactive: bool


def confirmed(question: str) -> bool:
    """Ask once, and take anything but a yes as a no, so that "undo" also backs out."""
    if tidy(click.prompt(f"{question} [y/N]", default="", show_default=False)) in ("y", "yes"):
        return True
    click.echo("  Nothing was entered.")
    return False


class Advisor:
    """Advises on one version of a game."""

    def __init__(
        self, table: Table, console: Console, turn: wire.Turn, options: AdvisorOptions
    ) -> None:
        self._table = table
        self._console = console
        self._game = game = table.game
        self._turn = turn
        self._player = game.players[self._turn.seat]
        self._rules = game.rules.house_rules()
        self._options = options

    @cached_property
    def advice(self) -> wire.Hint:
        advice = self._table.hint()
        if advice.version != self._game.version:
            raise ApiError("stale_version", "The game has changed.")
        return advice

    def approves(self, move: TypedMove) -> bool:
        """Return whether to send the move. If there is a reason for doubt, the player decides."""
        if move.action == "correct":  # It cannot end the game, and undo takes it back.
            return True
        doubts = [self._certain_loss(move) or self._coaching(move), self._ending(move)]
        if not any(doubts):
            return True
        for doubt in filter(None, doubts):
            self._console.print(screens.note(doubt))
        if self._options.interactive or self._options.coach or self._game.real_dice:
            return confirmed("Go ahead?")
        # A script may not expect the question. It comes only on a player's last move, so the
        # script needs none of its remaining input, and anything but a no lets the bank stand.
        click.echo("Go ahead? [Y/n]: ", nl=False)
        return tidy(sys.stdin.readline()) not in ("n", "no")

    def _certain_loss(self, move: TypedMove) -> str | None:
        if not self._game.final_round:
            return None
        total, to_beat = self._total_after(move), screens.score_to_beat(self._game, self._turn)
        if total > to_beat:
            return None
        if move.action == "bank" and self._ranked(move).loses_for_certain:
            return f"This bank loses for certain: {total} does not beat {to_beat}."
        if move.action == "record" and move.points:
            return f"This is your last turn, and {total} does not beat {to_beat}."
        return None

    def _coaching(self, move: TypedMove) -> Text | None:
        # A roll with faces has been thrown already, so it is too late for advice.
        if not self._options.coach or move.faces or move.action == "record":
            return None
        if self._turn.phase == "roll" and not self._turn.carry:
            return None  # There is nothing to choose.
        best = self.advice.moves[0]
        cost = best.win_probability - self._ranked(move).win_probability
        if cost <= _COACH_ASKS_ABOVE:
            return None
        about = "" if self.advice.exact else "about "
        return Text.assemble(
            f"Coach: that costs {about}{cost_words(cost)}. ",
            "It is better to ",
            screens.move_words(best, self._turn.roll, self._rules.pips),
            f".\n{facts_line(best)}",
        )

    def _ending(self, move: TypedMove) -> Text | None:
        """Warn if real dice are entered for the last time, because undo stops at the end."""
        if not (
            self._game.real_dice and (self._greeds_out(move) or move.action in ("bank", "record"))
        ):
            return None
        players, total = self._game.players, self._total_after(move)
        if final_round := self._game.final_round:
            to_play = [players[seat] for seat in final_round.seats_left[1:]]
        elif total < self._rules.target:
            return None
        else:
            rivals = [p for p in players if p is not self._player and not p.resigned]
            to_play = [] if self._rules.first_to_target else rivals
        if any(player.kind == "human" for player in to_play):
            return None
        points = total - self._player.score
        entry = f"Banking {points}, for a total of {total}," if points else "This greed out"
        when = " once the AI has played" if to_play else ""
        return Text(f"{entry} ends the game{when}. A finished game cannot be undone.")

    def _greeds_out(self, move: TypedMove) -> bool:
        if move.faces:
            return greeds_out(tuple(move.faces), self._rules.scorer)
        return move.action == "record" and not move.points

    def _total_after(self, move: TypedMove) -> int:
        if self._greeds_out(move):
            return self._player.score
        kept = (o.points for o in self._turn.options if o.positions == move.set_aside)
        return self._player.score + self._turn.points + sum(kept) + move.points

    def _ranked(self, move: TypedMove) -> wire.RankedMove:
        """Return the advice for this move. For a set-aside, that is the best way to follow it."""

        def kept(positions: Sequence[int] | None) -> list[Face]:
            return screens.faces_at(self._turn.roll, positions) if positions else []

        return next(
            ranked
            for ranked in self.advice.moves
            if kept(ranked.set_aside) == kept(move.set_aside)
            and move.action in (ranked.then, "set-aside")
            and ranked.carry_over == move.carry_over
        )
