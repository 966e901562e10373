"""The rules, and scoring a roll."""

from marshmallow import fields

from greed.ai.levels import DEFAULT_LEVEL, LEVELS
from greed.api.parser import MAX_BODY_BYTES
from greed.api.schemas.base import Items, Reply, Request, Text, about, choice, integer, many, string
from greed.api.schemas.game import SetAsideOptionSchema
from greed.api.schemas.house_rules import RulesRequestSchema, RulesSchema
from greed.api.schemas.queries import MAX_WAIT
from greed.games.replay import MAX_LOG_BYTES
from greed.rules import limits
from greed.rules.faces import DICE
from greed.rules.house_rules import MEANINGS, STEP


class FaceInfoSchema(Reply):
    """One face of a die."""

    face = Text(metadata={"x-enum": "Face", "examples": ["g"]})
    symbol = string("What is printed on it.", "G")
    colour = string("Its colour.", "yellow")
    pips = integer("What it is on an ordinary die, for a game with `pips`.", 5)
    single = integer("The points for one. Null if one scores nothing.", 50, null=True)
    trio = integer("The points for three alike.", 500)


class ScoringRowSchema(Reply):
    """A row of the scoring table."""

    name = string("What it is called.", "Three G")
    faces = fields.List(choice("Face"), **about("An example.", ["g", "g", "g"]))
    points = integer("What it is worth.", 500)


class HouseRuleSchema(Reply):
    """A rule that a table may vary."""

    name = string("Its field in `rules`.", "target")
    # With no type, since C# cannot read a union of these two.
    default = fields.Raw(**about("An integer or a boolean.", 5000))
    minimum = integer("Null for a boolean.", 500, null=True)
    maximum = integer("Null for a boolean.", 20000, null=True)
    step = integer("Null for a boolean.", 50, null=True)
    description = string("What it means.", MEANINGS["target"])


class LimitsSchema(Reply):
    """The bounds on a game and on requests."""

    min_seats = integer("The fewest seats.", limits.MIN_SEATS)
    max_seats = integer("The most seats.", limits.MAX_SEATS)
    name_length = integer("The most characters in a name.", limits.MAX_NAME)
    ref_length = integer("The most characters in a `ref`.", limits.MAX_REF)
    nonce_length = integer("The most characters in a nonce.", limits.MAX_NONCE)
    min_turn_seconds = integer("The shortest turn clock.", limits.MIN_TURN_SECONDS)
    max_turn_seconds = integer("The longest turn clock.", limits.MAX_TURN_SECONDS)
    max_events = integer(
        "A game ends as `too_long` before it has more events than this.", limits.MAX_EVENTS
    )
    idle_days = integer(
        "A game ends as `abandoned` after this many days without an event.", limits.IDLE_DAYS
    )
    max_wait_seconds = integer("The longest `wait`.", MAX_WAIT)
    body_bytes = integer("The largest request body.", MAX_BODY_BYTES)
    replay_body_bytes = integer("The largest log that can be sent for replay.", MAX_LOG_BYTES)


class PresetSchema(Reply):
    """House rules with a name."""

    name = string("What `rules.preset` calls it.", "farkle")
    rules = fields.Nested(RulesSchema, **about("With `scoring`, even where it is Greed's own."))


class RuleBookSchema(Reply):
    """The faces, the scoring table, the house rules and the limits."""

    faces = many(FaceInfoSchema, "In the order that the dice check uses.")
    scoring = many(ScoringRowSchema, "Groups from one roll add up.")
    scoring_note = string("What the table leaves out, in words for players.")
    house_rules = many(HouseRuleSchema, "Chosen for each game.")
    presets = many(PresetSchema, "The default one first.")
    levels = fields.List(fields.String(), **about("The AI levels.", list(LEVELS)))
    default_level = string("The level of an AI seat that names none.", DEFAULT_LEVEL)
    limits = fields.Nested(LimitsSchema)


class ExplainRequestSchema(Request):
    """House rules to explain."""

    rules = fields.Nested(RulesRequestSchema)


class CombinationSchema(Reply):
    """A way to score with all six dice."""

    field = string("Its field in a scoring table.", "three_pairs")
    name = string("What it is called.", "Three pairs")
    faces = fields.List(choice("Face"), **about("An example.", ["g", "g", "r", "r", "d", "d"]))
    points = integer("What it is worth: 0 if it does not count.", 750)
    matches = fields.List(
        fields.List(choice("Face")),
        **about("Every six dice that score as it, each in the order of the rule book's `faces`."),
    )


class ExplanationSchema(Reply):
    """House rules, and their scoring in words."""

    rules = fields.Nested(RulesSchema, **about("With `scoring`, even where it is Greed's own."))
    scoring = many(ScoringRowSchema, "The fewest points first.")
    scoring_note = string("What the table leaves out, in words for players.")
    combinations = many(CombinationSchema, "Those that do not count, too.")
    max_points = integer("The most for one entry of a scoring table.", limits.MAX_POINTS)
    step = integer("Every entry is a multiple of this.", STEP)


class ScoreRequestSchema(Request):
    """Dice to score."""

    faces = Items(choice("Face"), 1, DICE, required=True, **about("The dice of one roll."))
    rules = fields.Nested(RulesRequestSchema)


class ScoreSchema(Reply):
    """What the dice are worth."""

    points = integer("For keeping them all. Null if that is illegal.", 150, null=True)
    options = many(SetAsideOptionSchema, "`can_bank` is for the first roll of a player on 0.")
