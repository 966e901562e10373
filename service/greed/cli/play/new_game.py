"""Turns the flags of `greed play` into the request that creates a game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import click

from greed import wire
from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.rules import limits
from greed.rules.house_rules import STEP, HouseRules
from greed.rules.names import name_key

SeatRequest = dict[str, str]

_FRIEND = "friend"
_CHALLENGE = re.compile("(?P<account>[0-9a-f]{32})(:(?P<name>.+))?")
_DEFAULT_OPPONENTS = 3


@dataclass(frozen=True)
class NewGame:
    """The flags that describe a new game. Each field has the name of its flag's parameter."""

    players: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    real_dice: bool = False
    pips: bool | None = None
    totals: str | None = None
    first: str | None = None
    rules: HouseRules | None = None

    def ask_for_the_rest(self, name: str | None) -> tuple[str | None, "NewGame"]:
        """Ask people with real dice for their names and their kind of dice, if no flag gave them.

        Return the first player's name, and the flags with the answers filled in.
        """
        players, pips = self.players, self.pips
        while not (players or self.against):
            typed = click.prompt(f"Who {'else ' if name else ''}is playing? (names, with commas)")
            names = tuple(filter(None, map(str.strip, [name or "", *typed.split(",")])))
            if len(names) < limits.MIN_SEATS:
                click.echo("  Type two names or more. To play an AI, start with --against optimal.")
            elif error := _names_error(names):
                click.echo(f"  {error}")
            else:
                name, players = names[0], names[1:]
        if pips is None and not (self.rules and self.rules.pips):
            pips = click.confirm("Are your dice ordinary ones, numbered 1 to 6?", default=None)
        return name, replace(self, players=players, pips=pips)

    def opponents(self, rule_book: wire.RuleBook, keyring: Keyring) -> list[SeatRequest]:
        """Return every seat but the first, which is the player's own."""
        if self.real_dice and not (self.players or self.against):
            raise click.UsageError("Name the others with --player, or add an AI with --against.")
        usual = [] if self.players else [rule_book.default_level] * _DEFAULT_OPPONENTS
        seats = [{"kind": "human", "name": name} for name in self.players]
        seats += [_seat(who, rule_book.levels, keyring) for who in self.against or usual]
        if len(seats) > (most := rule_book.limits.max_seats - 1):
            raise click.BadParameter(
                f"A game has room for {most} opponents.", param_hint="--against"
            )
        return seats

    def request(self, name: str, opponents: list[SeatRequest]) -> dict[str, Any]:
        """Return the request's body."""
        if self.players and (error := _names_error((name, *self.players))):
            raise click.BadParameter(error, param_hint="--player")
        seats = [{"kind": "human", "name": name}, *opponents]
        rules = self.rules
        if self.pips is not None:
            rules = replace(rules or HouseRules(), pips=self.pips)
        body: dict[str, Any] = {"players": seats, "rules": rules, "real_dice": self.real_dice}
        if self.totals is not None or self.first is not None:
            body["start"] = {"scores": self._scores(len(seats)), "seat": self._first_seat(seats)}
        return body

    def _scores(self, seats: int) -> list[int]:
        if self.totals is None:
            return [0] * seats
        typed, target = self.totals.replace(",", " ").split(), (self.rules or HouseRules()).target
        if len(typed) != seats or not all(re.fullmatch("[0-9]{1,9}", total) for total in typed):
            error = f"Give {seats} totals in playing order, like {','.join(['1250'] * seats)}."
        elif wrong := [total for total in map(int, typed) if total % STEP or total >= target]:
            error = f"{wrong[0]} is not a multiple of {STEP} that is below the target of {target}."
        else:
            return list(map(int, typed))
        raise click.BadParameter(error, param_hint="--totals")

    def _first_seat(self, seats: list[SeatRequest]) -> int:
        wanted = "1" if self.first is None else name_key(self.first)
        names = [name_key(seat.get("name", "")) or None for seat in seats]
        for labels in (names, [str(place) for place in range(1, len(seats) + 1)]):
            if wanted in labels:
                return labels.index(wanted)
        error = f"Give a person's name, or a place in the playing order from 1 to {len(seats)}."
        raise click.BadParameter(error, param_hint="--first")


def _names_error(names: tuple[str, ...]) -> str | None:
    if len(names) > limits.MAX_SEATS:
        return f"A game has room for {limits.MAX_SEATS} players."
    seen = set()
    for name in map(str.strip, names):
        if error := limits.name_error(name):
            return f"You cannot use the name {name[:20]!r}. {error}"
        if name_key(name) in seen:
            return f"Two players are called {name}."
        seen.add(name_key(name))
    return None


def _seat(who: str, levels: Sequence[str], keyring: Keyring) -> SeatRequest:
    if who in levels:
        return {"kind": "ai", "level": who}
    if who == _FRIEND:
        return {"kind": "open"}
    if not (challenge := _CHALLENGE.fullmatch(who)):
        shown = "An account's key" if who.startswith("account_") else repr(who)
        known = printable(", ".join([*levels, _FRIEND]))
        error = (
            f"{shown} is not one of {known}, or an account's id. For a person here, use --player."
        )
    elif not keyring.may_have_account:
        error = "A challenge needs an account. A guest has none."
    else:
        return {"kind": "open", **{k: v for k, v in challenge.groupdict().items() if v}}
    raise click.BadParameter(error, param_hint="--against")
