"""Fetches advice for a turn, and asks the player to confirm a move that they may regret."""

import sys
from functools import cached_property
from typing import NamedTuple

import click
from rich.console import Console
from rich.text import Text

from greed.cli.coaching_words import cost_words, facts_line
from greed.cli.narration import rules_of
from greed.cli.play import screens
from greed.cli.play.client import Client, Json, Refused
from greed.cli.play.typed_dice import tidy
from greed.rules.faces import Face
from greed.rules.scoring import greeds_out

_COACH_ASKS_ABOVE = 0.02


class TypedMove(NamedTuple):
    """A move that the player asked for. `action` is the last part of its route."""

    action: str
    set_aside: list[int] | None = None
    carry_over: bool = False
    faces: list[Face] | None = None
    points: int = 0


class Caution(NamedTuple):
    """How to question moves. `coach` is the flag, and `interactive` is false for a script."""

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

    def __init__(self, client: Client, console: Console, game: Json, caution: Caution) -> None:
        self._client = client
        self._console = console
        self._game = game
        self._turn = game["turn"]
        self._player = game["players"][self._turn["seat"]]
        self._rules = rules_of(game["rules"])
        self._caution = caution

    @cached_property
    def advice(self) -> Json:
        advice = self._client.get(f"/v1/games/{self._game['id']}/hint")
        if advice["version"] != self._game["version"]:
            raise Refused({"code": "stale_version"})
        return advice

    def approves(self, move: TypedMove) -> bool:
        """Return whether to send the move. If there is a reason for doubt, the player decides."""
        doubts = [self._certain_loss(move) or self._coaching(move), self._ending(move)]
        if not any(doubts):
            return True
        for doubt in filter(None, doubts):
            self._console.print(screens.note(doubt))
        if self._caution.interactive or self._caution.coach or self._game.get("real_dice"):
            return confirmed("Go ahead?")
        # A script may not expect the question. It comes only on a player's last move, so the
        # script needs none of its remaining input, and anything but a no lets the bank stand.
        click.echo("Go ahead? [Y/n]: ", nl=False)
        return tidy(sys.stdin.readline()) not in ("n", "no")

    def _certain_loss(self, move: TypedMove) -> str | None:
        if not self._game["final_round"]:
            return None
        total, to_beat = self._total_after(move), screens.score_to_beat(self._game)
        if total > to_beat:
            return None
        if move.action == "bank" and self._ranked(move).get("loses_for_certain"):
            return f"This bank loses for certain: {total} does not beat {to_beat}."
        if move.action == "record" and move.points:
            return f"This is your last turn, and {total} does not beat {to_beat}."
        return None

    def _coaching(self, move: TypedMove) -> Text | None:
        # A roll with faces has been thrown already, so it is too late for advice.
        if not self._caution.coach or move.faces or move.action == "record":
            return None
        if self._turn["phase"] == "roll" and not self._turn.get("carry"):
            return None  # There is nothing to choose.
        best = self.advice["moves"][0]
        cost = best["win_probability"] - self._ranked(move)["win_probability"]
        if cost <= _COACH_ASKS_ABOVE:
            return None
        about = "" if self.advice["exact"] else "about "
        return Text.assemble(
            f"Coach: that costs {about}{cost_words(cost)}. ",
            "It is better to ",
            screens.move_words(best, self._turn["roll"], self._rules.pips),
            f".\n{facts}" if (facts := facts_line(best)) else ".",
        )

    def _ending(self, move: TypedMove) -> Text | None:
        """Warn if real dice are entered for the last time, because undo stops at the end."""
        busts = move.faces and greeds_out(tuple(move.faces), self._rules.scorer)
        if not (self._game.get("real_dice") and (busts or move.action in ("bank", "record"))):
            return None
        players, total = self._game["players"], self._total_after(move)
        if final_round := self._game["final_round"]:
            to_play = [players[seat] for seat in final_round["seats_left"][1:]]
        elif busts or total < self._rules.target:
            return None
        else:
            rivals = [p for p in players if p is not self._player and not p["resigned"]]
            to_play = [] if self._rules.first_to_target else rivals
        if any(player["kind"] == "human" for player in to_play):
            return None
        points = 0 if busts else total - self._player["score"]
        entry = f"Banking {points}, for a total of {total}," if points else "This greed out"
        when = " once the AI has played" if to_play else ""
        return Text(f"{entry} ends the game{when}. A finished game cannot be undone.")

    def _total_after(self, move: TypedMove) -> int:
        kept = (o["points"] for o in self._turn["options"] if o["positions"] == move.set_aside)
        return int(self._player["score"] + self._turn["points"] + sum(kept) + move.points)

    def _ranked(self, move: TypedMove) -> Json:
        """Return the advice for this move. For a set-aside, that is the best way to follow it."""

        def kept(positions: list[int] | None) -> list[Face]:
            return screens.faces_at(self._turn["roll"], positions) if positions else []

        moves: list[Json] = self.advice["moves"]
        return next(
            ranked
            for ranked in moves
            if kept(ranked["set_aside"]) == kept(move.set_aside)
            and move.action in (ranked["then"], "set-aside")
            and ranked.get("carry_over", False) == move.carry_over
        )
