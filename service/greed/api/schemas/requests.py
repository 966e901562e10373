"""What clients send to create, join and play a game."""

from typing import Any

from marshmallow import fields, validate

from greed.ai.levels import DEFAULT_LEVEL, LEVELS
from greed.api.schemas.base import (
    Request,
    StrictBoolean,
    StrictInteger,
    StrictList,
    StrictString,
    TrimmedString,
    between,
    checked_by,
    choice,
    described,
    numbers_field,
    one_of,
)
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.rules import limits
from greed.rules.faces import DICE
from greed.rules.house_rules import STEP
from greed.rules.real_dice import MAX_RECORDED_POINTS, recorded_points_error
from greed.wire.base import REF


def _name(description: str, **options: Any) -> TrimmedString:
    return TrimmedString(
        validate=checked_by(limits.name_error),
        **described(
            f"{description} It must have 1 to {limits.MAX_NAME} characters, not counting spaces "
            "at either end, and no control characters. It must differ from the other names in "
            "the game by more than case.",
            "Ada",
            minLength=1,
        ),
        **options,
    )


def league_label(description: str) -> TrimmedString:
    return TrimmedString(
        validate=checked_by(limits.name_error),
        **described(f"{description} It has 1 to {limits.MAX_NAME} characters.", minLength=1),
    )


def _ref() -> StrictString:
    return StrictString(
        validate=checked_by(limits.ref_error),
        **described(
            "The id that this human player has in your app. It lets one account act for many "
            f"users. For example, a chat bot seats Ada with the `ref` `{REF}`, her id in "
            "the chat. The bot's notices then carry that `ref`, so it knows whom to tell, and "
            "she gets her own row in its standings. Leave it out if the account plays as itself. "
            "Anyone who watches the game can see it.",
            maxLength=limits.MAX_REF,
        ),
    )


def _expected_version() -> StrictInteger:
    return StrictInteger(
        validate=validate.Range(min=0),
        **described(
            "The version of the game that you last saw. If the game has changed since, the "
            "request is refused with `stale_version`. A `turn_extended` event does not count as "
            "a change."
        ),
    )


def _own_seat() -> StrictInteger:
    return StrictInteger(
        validate=between(0, limits.MAX_SEATS - 1),
        **described(
            "The seat that you act for. It is required if you send the key of an account that "
            "holds several seats in the game."
        ),
    )


def _positions(description: str, **options: Any) -> StrictList:
    position = StrictInteger(validate=between(0, DICE - 1))
    return StrictList(position, 0, DICE, **described(description, [0, 2]), **options)


def _set_aside_first() -> StrictList:
    return _positions(
        "The positions in `turn.roll` of dice to set aside first, counted from 0. If either part "
        "of the move is refused, nothing changes."
    )


def _turn_points(description: str, example: int) -> StrictInteger:
    return StrictInteger(
        validate=checked_by(recorded_points_error),
        required=True,
        **described(description, example, minimum=0, maximum=MAX_RECORDED_POINTS, multipleOf=STEP),
    )


class PlayerRequestSchema(Request):
    """A seat in the new game."""

    kind = choice(
        "PlayerKind",
        "Who takes the seat. You get a token for each `human` seat. An `open` seat waits for "
        "someone to join.",
        required=True,
    )
    name = _name(
        "The player's name, which is required for a human. AIs without a name are called Claude, "
        "Gwen, Gemma, AI 4 and so on. A player who is challenged with `account` plays under this "
        "name, whatever name they join with."
    )
    ref = _ref()
    level = StrictString(
        validate=one_of(LEVELS),
        **described(
            f"How well an AI plays. The levels are {', '.join(LEVELS)}, and the default is "
            f"{DEFAULT_LEVEL}.",
            DEFAULT_LEVEL,
        ),
    )
    account = StrictString(
        validate=checked_by(limits.id_error),
        **described(
            "To challenge an account, give its id on an `open` seat. The seat is then reserved "
            "for that account, or for its user `ref` if you give one. You must send your own "
            "account's key with the request.",
            pattern="^[0-9a-f]{32}$",
        ),
    )


class StartRequestSchema(Request):
    """The totals and the seat from which to start. Such a game counts in no standings."""

    scores = StrictList(
        StrictInteger(metadata={"minimum": 0, "multipleOf": STEP}),
        limits.MIN_SEATS,
        limits.MAX_SEATS,
        **described(
            "The total of each seat, in playing order. Each must be below the target. By default "
            "they are all 0.",
            [1250, 900],
        ),
    )
    seat = StrictInteger(
        validate=between(0, limits.MAX_SEATS - 1),
        **described("The seat that plays first. The default is 0."),
    )


class CreateGameRequestSchema(Request):
    """The game to create."""

    players = StrictList(
        fields.Nested(PlayerRequestSchema),
        limits.MIN_SEATS,
        limits.MAX_SEATS,
        required=True,
        **described("The seats, in playing order. Any mix of kinds is allowed, even AIs alone."),
    )
    rules = fields.Nested(RulesRequestSchema)
    turn_seconds = StrictInteger(
        validate=between(limits.MIN_TURN_SECONDS, limits.MAX_TURN_SECONDS),
        **described(
            "The seconds that a human has for each turn. A player who runs out of time three "
            "turns in a row is out of the game. By default there is no limit."
        ),
    )
    public = StrictBoolean(
        **described(
            "If true, the lobby lists the game, and anyone may take an open seat without an invite."
        )
    )
    seed = StrictString(
        validate=validate.Length(max=1000),
        **described(
            "This makes the dice repeatable, for tests and practice. The dice secret is the "
            "SHA-256 of this text. It is refused if the game is `public` or has an open seat."
        ),
    )
    real_dice = StrictBoolean(
        **described(
            "If true, the people roll real dice and enter them, or record whole turns, and they "
            "may undo. AI seats roll the server's dice. It is refused together with `turn_seconds`."
        )
    )
    start = fields.Nested(StartRequestSchema)
    league = league_label(
        "The label of one of your leagues, whose standings the game will count in. You must send "
        "your account's key with the request."
    )


class JoinRequestSchema(Request):
    """The player who joins. They get the seat reserved for them, or else the first free seat."""

    name = _name("The player's name.", required=True)
    invite = StrictString(
        **described(
            "The `invite` from the reply that created the game. A public game does not need one."
        )
    )
    ref = _ref()


class CancelRequestSchema(Request):
    """A request to cancel a game that has not started."""

    expected_version = _expected_version()


class MoveRequestSchema(Request):
    """A move that has no details of its own, such as resigning or undoing."""

    expected_version = _expected_version()
    seat = _own_seat()


class RematchRequestSchema(Request):
    """A request to offer a rematch, or to accept one."""

    seat = _own_seat()


class SetAsideRequestSchema(Request):
    """A move that sets dice aside, without rolling or banking yet."""

    expected_version = _expected_version()
    positions = _positions(
        "The positions in `turn.roll` of the dice to keep, counted from 0. `turn.options` lists "
        "the legal choices.",
        required=True,
    )
    seat = _own_seat()


class BankRequestSchema(Request):
    """A move that banks the turn's points. It can set dice aside first."""

    expected_version = _expected_version()
    set_aside = _set_aside_first()
    seat = _own_seat()


class RollRequestSchema(Request):
    """A move that rolls the dice that are left. It can set dice aside first."""

    expected_version = _expected_version()
    set_aside = _set_aside_first()
    nonce = StrictString(
        validate=checked_by(limits.nonce_error),
        **described(
            "Printable ASCII text that is mixed into this roll and the later ones. If you send a "
            "new random value with each roll, not even the server can know the dice in advance.",
            maxLength=limits.MAX_NONCE,
            pattern="^[ -~]*$",
        ),
    )
    seat = _own_seat()
    faces = StrictList(
        choice("Face"),
        1,
        DICE,
        **described(
            "What you rolled, with one face for each die. A game with `real_dice` requires this or "
            "`numbers`, and any other game refuses both."
        ),
    )
    numbers = numbers_field("faces")
    carry_over = StrictBoolean(
        **described("If true, the turn starts with the points and the dice of `turn.carry`.")
    )


class RecordRequestSchema(Request):
    """A whole turn with real dice, as one number."""

    points = _turn_points("The points that the player banked, or 0 for a greed out.", 450)
    expected_version = _expected_version()
    seat = _own_seat()


class CorrectRequestSchema(Request):
    """New points for an earlier turn with real dice."""

    turn = StrictInteger(
        validate=between(1, limits.MAX_EVENTS),
        required=True,
        **described("The `number` of the turn, as in its `turn_started`.", 3),
    )
    points = _turn_points("The points that the player really banked, or 0 for a greed out.", 600)
    expected_version = _expected_version()
    seat = _own_seat()
