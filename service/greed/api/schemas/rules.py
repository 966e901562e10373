"""The rule book, explanations of house rules, and the scoring of a roll."""

from typing import Any

from marshmallow import ValidationError, fields, post_load

from greed.ai.levels import DEFAULT_LEVEL, LEVELS
from greed.api.parser import MAX_BODY_BYTES
from greed.api.schemas.base import (
    Reply,
    Request,
    StrictList,
    StrictString,
    choice,
    described,
    integer,
    list_of,
    string,
)
from greed.api.schemas.dice import numbers_as_faces, numbers_field
from greed.api.schemas.game import SetAsideOptionSchema
from greed.api.schemas.house_rules import RulesRequestSchema, RulesSchema
from greed.api.schemas.queries import MAX_WAIT
from greed.games.replay import MAX_LOG_BYTES
from greed.rules import limits
from greed.rules.faces import DICE
from greed.rules.house_rules import MEANINGS, STEP


class FaceInfoSchema(Reply):
    """One face of a die."""

    face = StrictString(metadata={"x-enum": "Face", "examples": ["g"]})
    symbol = string("The symbol that is printed on the face.", "G")
    colour = string("The colour of the symbol.", "yellow")
    pips = integer("The number that this face shows as, in a game with the house rule `pips`.", 5)
    single = integer(
        "The points for a single die with this face. It is null if a single die does not score.",
        50,
        null=True,
    )
    trio = integer("The points for three dice with this face.", 500)


class ScoringRowSchema(Reply):
    """A row of the scoring table."""

    name = string("The name to show to players.", "Three G")
    faces = fields.List(
        choice("Face"), **described("An example of dice that score in this way.", ["g", "g", "g"])
    )
    points = integer("The points that these dice are worth.", 500)


class HouseRuleSchema(Reply):
    """A rule that can be set for each game."""

    name = string("The name of the rule's field in `rules`.", "target")
    # The spec gives this no type, because the C# SDK cannot read a union of integer and boolean.
    default = fields.Raw(
        **described("The rule's default value, which is an integer or a boolean.", 5000)
    )
    minimum = integer("The smallest value allowed. It is null for a boolean rule.", 500, null=True)
    maximum = integer("The largest value allowed. It is null for a boolean rule.", 20000, null=True)
    step = integer(
        "The value must be a multiple of this. It is null for a boolean rule.", 50, null=True
    )
    description = string("What the rule means, in words for players.", MEANINGS["target"])


class LimitsSchema(Reply):
    """The limits on games and requests."""

    min_seats = integer("The minimum number of seats in a game.", limits.MIN_SEATS)
    max_seats = integer("The maximum number of seats in a game.", limits.MAX_SEATS)
    name_length = integer("The maximum number of characters in a name.", limits.MAX_NAME)
    ref_length = integer("The maximum number of characters in a `ref`.", limits.MAX_REF)
    nonce_length = integer("The maximum number of characters in a nonce.", limits.MAX_NONCE)
    min_turn_seconds = integer("The smallest `turn_seconds` allowed.", limits.MIN_TURN_SECONDS)
    max_turn_seconds = integer("The largest `turn_seconds` allowed.", limits.MAX_TURN_SECONDS)
    max_events = integer(
        "A game ends as `too_long` before it has more events than this.", limits.MAX_EVENTS
    )
    idle_days = integer(
        "A game ends as `abandoned` after this many days without an event.", limits.IDLE_DAYS
    )
    max_wait_seconds = integer("The largest `wait` allowed, in seconds.", MAX_WAIT)
    body_bytes = integer("The maximum size of a request's body, in bytes.", MAX_BODY_BYTES)
    replay_body_bytes = integer(
        "The maximum size of a log that is sent for replay, in bytes.", MAX_LOG_BYTES
    )


class PresetSchema(Reply):
    """A named set of house rules."""

    name = string("Send this as `rules.preset` to play by these rules.", "farkle")
    rules = fields.Nested(
        RulesSchema,
        **described(
            "The rules. Here they always include `scoring`, even if it is Greed's own table."
        ),
    )


class RuleBookSchema(Reply):
    """The faces, the scoring table, the house rules and the limits."""

    faces = list_of(
        FaceInfoSchema,
        "The six faces, in the order that is used to compute a roll from the dice secret.",
    )
    scoring = list_of(
        ScoringRowSchema,
        "Greed's scoring table. The points for several groups from one roll add up.",
    )
    scoring_note = string("The scoring rules that the table does not show, in words for players.")
    house_rules = list_of(
        HouseRuleSchema,
        "The basic rules that can be set for each game, with their defaults and ranges.",
    )
    presets = list_of(PresetSchema, "The named sets of house rules, with the default one first.")
    levels = fields.List(
        fields.String(), **described("The levels at which an AI can play.", list(LEVELS))
    )
    default_level = string(
        "The level that an AI seat gets if you do not choose one.", DEFAULT_LEVEL
    )
    limits = fields.Nested(LimitsSchema)
    more_house_rules = list_of(
        HouseRuleSchema,
        "The other rules that can be set for each game. A game's `rules` leaves each of these out "
        "at its default. A later release may add to this list.",
    )


class ExplainRequestSchema(Request):
    """The house rules to check and explain."""

    rules = fields.Nested(RulesRequestSchema)


class CombinationSchema(Reply):
    """A way to score with all six dice, or a straight of five."""

    field = string("The name of the combination's field in a scoring table.", "three_pairs")
    name = string("The name to show to players.", "Three pairs")
    faces = fields.List(
        choice("Face"),
        **described("An example of dice that score in this way.", ["g", "g", "r", "r", "d", "d"]),
    )
    points = integer(
        "The points that the combination is worth. It is 0 if it does not score under these rules.",
        750,
    )
    matches = fields.List(
        fields.List(choice("Face")),
        **described(
            "Every set of dice that scores as this combination. Each set is sorted in the "
            "order of the rule book's `faces`."
        ),
    )


class ExplanationSchema(Reply):
    """The house rules, with their scoring described for players."""

    rules = fields.Nested(
        RulesSchema,
        **described(
            "The rules. Here they always include `scoring`, even if it is Greed's own table."
        ),
    )
    scoring = list_of(
        ScoringRowSchema, "The rows of the scoring table, with the fewest points first."
    )
    scoring_note = string("The scoring rules that the table does not show, in words for players.")
    combinations = list_of(
        CombinationSchema,
        "All the combinations of six dice, including those that do not score under these rules.",
    )
    max_points = integer("The largest value allowed in a scoring table.", limits.MAX_POINTS)
    step = integer("Every value in a scoring table must be a multiple of this.", STEP)
    straights = list_of(
        CombinationSchema,
        "Both straights of five dice, even if they do not score under these rules.",
    )


class ScoreRequestSchema(Request):
    """The dice to score, and the house rules to score them by. Give either `faces` or `numbers`."""

    faces = StrictList(choice("Face"), 1, DICE, **described("The dice of one roll."))
    rules = fields.Nested(RulesRequestSchema)
    numbers = numbers_field("faces")

    @post_load
    def _read_dice(self, body: dict[str, Any], **_: Any) -> dict[str, Any]:
        body = numbers_as_faces(body, "faces")
        if body.get("faces") is None:
            raise ValidationError("Give the dice, either as faces or as numbers.", "faces")
        return body


class ScoreSchema(Reply):
    """What the dice are worth."""

    points = integer(
        "The points for setting all these dice aside. It is null if that is not legal.",
        150,
        null=True,
    )
    options = list_of(
        SetAsideOptionSchema,
        "The legal ways to set some of these dice aside. Their `can_bank` assumes that this is "
        "the first roll of a turn, and that the player has not banked yet.",
    )
