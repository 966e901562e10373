"""Who may sit in a new game, and under what names."""

from collections.abc import Iterator
from itertools import count

from greed.rules import limits
from greed.rules.commands import Create, NewPlayer
from greed.rules.events import Seat
from greed.rules.house_rules import RANGES
from greed.rules.names import name_key
from greed.rules.refusals import InvalidRequest, refuse_fault

_AI_NAMES = ("Claude", "Gwen", "Gemma")
_FIELDS = {"human": ("name", "ref"), "ai": ("name", "level"), "open": ()}
_REQUIRED = {"human": "name", "ai": "level"}


def check_setup(command: Create) -> None:
    if not limits.MIN_SEATS <= len(command.players) <= limits.MAX_SEATS:
        raise InvalidRequest(
            f"Must list {limits.MIN_SEATS} to {limits.MAX_SEATS} players.", field="players"
        )
    for rule in RANGES:
        refuse_fault(f"rules.{rule}", limits.house_rule_fault(rule, getattr(command.rules, rule)))
    if command.turn_seconds is not None:
        refuse_fault("turn_seconds", limits.turn_seconds_fault(command.turn_seconds))
    if command.seeded and (command.public or any(p.kind == "open" for p in command.players)):
        raise InvalidRequest(
            "A seed lets its creator choose the dice, so it cannot go with `public` or an open "
            "seat.",
            field="seed",
        )


def seat_players(players: tuple[NewPlayer, ...]) -> tuple[Seat, ...]:
    for seat, player in enumerate(players):
        _check_fields(player, f"players.{seat}.")
        if player.name is not None:
            taken = [other.name for other in players[:seat]]
            check_newcomer(player.name, player.ref, taken, f"players.{seat}.")
    given = {name_key(player.name) for player in players if player.name}
    free = (name for name in _ai_names() if name_key(name) not in given)
    return tuple(
        Seat(seat, p.kind, next(free) if p.kind == "ai" and not p.name else p.name, p.ref, p.level)
        for seat, p in enumerate(players)
    )


def check_newcomer(name: str, ref: str | None, taken: list[str | None], path: str = "") -> None:
    refuse_fault(f"{path}name", limits.name_fault(name))
    if ref is not None:
        refuse_fault(f"{path}ref", limits.ref_fault(ref))
    if name in taken:
        raise InvalidRequest("Another player has this name. Choose another.", field=f"{path}name")


def _check_fields(player: NewPlayer, path: str) -> None:
    for field in ("name", "ref", "level"):
        given = getattr(player, field) is not None
        if given and field not in _FIELDS[player.kind]:
            raise InvalidRequest(f"Not allowed when kind is {player.kind}.", field=path + field)
        if not given and field == _REQUIRED.get(player.kind):
            raise InvalidRequest(f"Required when kind is {player.kind}.", field=path + field)


def _ai_names() -> Iterator[str]:
    yield from _AI_NAMES
    for number in count(len(_AI_NAMES) + 1):
        yield f"AI {number}"
