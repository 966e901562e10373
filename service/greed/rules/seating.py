"""Who may sit in a new game, and under what names."""

from collections.abc import Iterator, Sequence
from itertools import count

from greed.rules import limits
from greed.rules.actions import Create, Join, NewPlayer
from greed.rules.events import Seat
from greed.rules.house_rules import STEP
from greed.rules.names import name_key
from greed.rules.refusals import GameFull, InvalidRequest, refuse_if_wrong
from greed.rules.state import Game, Player, Reservation, Start

_AI_NAMES = ("Claude", "Gwen", "Gemma")
_FIELDS = {
    "human": ("name", "ref", "account", "reserved_for"),
    "ai": ("name", "level"),
    "open": ("reserved_for",),
}
_CHECKS = {"name": limits.name_error, "ref": limits.ref_error, "account": limits.id_error}
_REQUIRED = {"human": "name", "ai": "level"}


def check_setup(setup: Create) -> None:
    if not limits.MIN_SEATS <= len(setup.players) <= limits.MAX_SEATS:
        raise InvalidRequest(
            f"Must list {limits.MIN_SEATS} to {limits.MAX_SEATS} players.", field="players"
        )
    for field, error in limits.rules_errors(setup.rules):
        refuse_if_wrong(f"rules.{field}", error)
    if setup.turn_seconds is not None:
        refuse_if_wrong("turn_seconds", limits.turn_seconds_error(setup.turn_seconds))
    for field, value in (("host", setup.host), ("rematch_of", setup.rematch_of)):
        refuse_if_wrong(field, None if value is None else limits.id_error(value))
    if setup.league is not None:
        refuse_if_wrong("league", limits.name_error(setup.league))
        refuse_if_wrong("league", None if setup.host else "Needs a host.")
    if setup.seeded and (setup.public or any(p.kind == "open" for p in setup.players)):
        raise InvalidRequest(
            "A seed lets its creator choose the dice, so it cannot go with `public` or an open "
            "seat.",
            field="seed",
        )
    if setup.real_dice and setup.turn_seconds is not None:
        raise InvalidRequest("A game with `real_dice` has no turn clock.", field="turn_seconds")
    if setup.start:
        _check_start(setup.start, len(setup.players), setup.rules.target)


def _check_start(start: Start, seats: int, target: int) -> None:
    if len(start.scores) != seats:
        raise InvalidRequest(f"Must hold {seats} totals, one for each seat.", field="start.scores")
    for seat, score in enumerate(start.scores):
        if not 0 <= score < target or score % STEP:
            raise InvalidRequest(
                f"Must be a multiple of {STEP}, from 0 to below the target of {target}.",
                field=f"start.scores.{seat}",
            )
    if not 0 <= start.seat < seats:
        raise InvalidRequest(f"This game's seats are 0 to {seats - 1}.", field="start.seat")


def seat_players(players: tuple[NewPlayer, ...]) -> tuple[Seat, ...]:
    for seat, player in enumerate(players):
        _check_fields(player, f"players.{seat}.")
        check_newcomer(player, players[:seat], f"players.{seat}.")
    given = {name_key(name) for player in players if (name := occupant(player).name)}
    free = (name for name in _ai_names() if name_key(name) not in given)
    return tuple(
        Seat(
            seat,
            p.kind,
            next(free) if p.kind == "ai" and not p.name else p.name,
            p.ref,
            p.level,
            p.account,
            p.kind == "open" and p.reserved_for is not None,
            p.reserved_for,
        )
        for seat, p in enumerate(players)
    )


def seat_for(game: Game, join: Join) -> int:
    """The seat that is reserved for the newcomer, or else the first that is open to anyone."""
    if (seat := reserved_seat(game, join)) is not None:
        return seat
    free = [player.seat for player in game.players if player.kind == "open"]
    if unreserved := [seat for seat in free if not game.players[seat].reservation]:
        return unreserved[0]
    taken = "taken or reserved" if free else "taken"
    raise GameFull(f"Every seat is {taken}. You can still watch the game.")


def reserved_seat(game: Game, join: Join) -> int | None:
    """Of an account's seats with no `ref`, the one kept under the newcomer's name comes first."""
    for player in sorted(game.players, key=lambda player: occupant(player).name != join.name):
        if (kept := player.reservation) is None:
            continue
        if join.seat is not None:
            if game.rematch_of and join.seat == player.seat:
                return player.seat
        elif join.account and (kept.account, kept.ref) == (join.account, join.ref):
            return player.seat
    return None


def check_newcomer(player: NewPlayer, others: Sequence[NewPlayer | Player], path: str = "") -> None:
    """An account's seats with no `ref`, as on a shared device, are told apart by name."""
    who, taken = occupant(player), [occupant(other) for other in others]
    for field, find_error in _CHECKS.items():
        if (value := getattr(who, field)) is not None:
            refuse_if_wrong(path + field, find_error(value))
    if who.name is not None and who.name in [other.name for other in taken]:
        raise InvalidRequest("Another player has this name. Choose another.", field=f"{path}name")
    members = [(other.account, other.ref) for other in taken]
    if who.account and who.ref is not None and (who.account, who.ref) in members:
        raise InvalidRequest("This account already has a seat with this ref.", field=f"{path}ref")


def occupant(player: NewPlayer | Player) -> Reservation:
    """Who sits in a seat, or is expected to."""
    if player.kind == "open":
        return player.reserved_for or Reservation()
    return Reservation(player.account, player.ref, player.name)


def _check_fields(player: NewPlayer, path: str) -> None:
    for field in ("name", "ref", "level", "account", "reserved_for"):
        given = getattr(player, field) is not None
        if given and field not in _FIELDS[player.kind]:
            raise InvalidRequest(f"Not allowed when kind is {player.kind}.", field=path + field)
        if not given and field == _REQUIRED.get(player.kind):
            raise InvalidRequest(f"Required when kind is {player.kind}.", field=path + field)


def _ai_names() -> Iterator[str]:
    yield from _AI_NAMES
    for number in count(len(_AI_NAMES) + 1):
        yield f"AI {number}"
