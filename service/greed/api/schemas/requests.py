"""What clients send to create, join and play a game."""

from typing import Any

from marshmallow import fields, validate

from greed.ai.levels import DEFAULT_LEVEL, LEVELS
from greed.api.schemas.base import (
    Flag,
    Items,
    Name,
    Request,
    Text,
    Whole,
    about,
    between,
    choice,
    passing,
)
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.rules import limits
from greed.rules.faces import DICE


def _name(description: str, **options: Any) -> Name:
    return Name(
        validate=passing(limits.name_fault),
        **about(
            f"{description} 1 to {limits.MAX_NAME} characters after trimming, without control "
            "characters, and unique in the game whatever its case.",
            "Ada",
            minLength=1,
        ),
        **options,
    )


def _ref() -> Text:
    return Text(
        validate=passing(limits.ref_fault),
        **about("Your own id for a human player. Viewers see it.", maxLength=limits.MAX_REF),
    )


def _own_seat() -> Whole:
    return Whole(
        validate=between(0, limits.MAX_SEATS - 1),
        **about("Your seat. Required with a key that holds several seats in the game."),
    )


def _positions(description: str, **options: Any) -> Items:
    position = Whole(validate=between(0, DICE - 1))
    return Items(position, 0, DICE, **about(description, [0, 2]), **options)


def _level_fault(level: str) -> str | None:
    return None if level in LEVELS else f"Must be one of: {', '.join(LEVELS)}."


class PlayerRequestSchema(Request):
    """A seat at a new game."""

    kind = choice(
        "PlayerKind", "A `human` gets a token; an `open` seat waits for a join.", required=True
    )
    name = _name("Required for a human; an AI without one is Claude, Gwen, Gemma, AI 4 and so on.")
    ref = _ref()
    level = Text(
        validate=passing(_level_fault),
        **about(f"For an AI: {', '.join(LEVELS)}. By default {DEFAULT_LEVEL}.", DEFAULT_LEVEL),
    )
    account = Text(
        validate=passing(limits.id_fault),
        **about(
            "For an open seat: challenge this account, by reserving the seat for it and `ref`. It "
            "needs your own key.",
            pattern="^[0-9a-f]{32}$",
        ),
    )


class CreateGameRequestSchema(Request):
    """A new game."""

    players = Items(
        fields.Nested(PlayerRequestSchema),
        limits.MIN_SEATS,
        limits.MAX_SEATS,
        required=True,
        **about("The seats, in playing order. Any mix is allowed, all AI too."),
    )
    rules = fields.Nested(RulesRequestSchema)
    turn_seconds = Whole(
        validate=between(limits.MIN_TURN_SECONDS, limits.MAX_TURN_SECONDS),
        **about("A clock on each human turn. Three turns in a row lost to it resign the player."),
    )
    public = Flag(**about("List the game in the lobby, and let anyone take an open seat."))
    seed = Text(
        validate=validate.Length(max=1000),
        **about(
            "For tests and practice: the dice secret is the SHA-256 of this text. Refused with "
            "`public` or an open seat."
        ),
    )


class JoinRequestSchema(Request):
    """A player for the seat that is reserved for them, or else the first that is open to anyone."""

    name = _name("The player's name.", required=True)
    invite = Text(**about("The game's invite. A public game needs none."))
    ref = _ref()


class CancelRequestSchema(Request):
    """Calling off a game before its start."""

    expected_version = Whole(
        validate=validate.Range(min=0),
        **about(
            "Refuse the move with `stale_version` unless the game is at this version, or has had "
            "only `turn_extended` events since."
        ),
    )


class MoveRequestSchema(CancelRequestSchema):
    """What any move may say. A resignation has nothing more."""

    seat = _own_seat()


class RematchRequestSchema(Request):
    """Asking for a rematch, or taking one up."""

    seat = _own_seat()


class SetAsideRequestSchema(MoveRequestSchema):
    """The dice to keep."""

    positions = _positions("Positions in `turn.roll`, such as an option's.", required=True)


class BankRequestSchema(MoveRequestSchema):
    """A bank, after a set-aside or together with one."""

    set_aside = _positions("Positions in `turn.roll` to set aside first, in the same atomic step.")


class RollRequestSchema(BankRequestSchema):
    """A roll, at the start of a turn, after a set-aside or together with one."""

    nonce = Text(
        validate=passing(limits.nonce_fault),
        **about(
            "Printable ASCII that is mixed into this roll and later ones. With a fresh random "
            "nonce, not even the server can know the dice beforehand.",
            maxLength=limits.MAX_NONCE,
            pattern="^[ -~]*$",
        ),
    )
