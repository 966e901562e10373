"""The rule book, the explanation of house rules, and the score of a roll."""

from typing import Annotated

from greed.rules.faces import Face
from greed.rules.house_rules import MEANINGS
from greed.wire.base import Reply, doc
from greed.wire.game import SetAsideOption
from greed.wire.house_rules import Rules


class FaceInfo(Reply):
    """One face of a die."""

    face: Annotated[Face, doc("", "g")]
    symbol: Annotated[str, doc("The symbol that is printed on the face.", "G")]
    colour: Annotated[str, doc("The colour of the symbol.", "yellow")]
    pips: Annotated[
        int, doc("The number that this face shows as, in a game with the house rule `pips`.", 5)
    ]
    single: Annotated[
        int | None,
        doc(
            "The points for a single die with this face. It is null if a single die does not "
            "score.",
            50,
        ),
    ]
    trio: Annotated[int, doc("The points for three dice with this face.", 500)]


class ScoringRow(Reply):
    """A row of the scoring table."""

    name: Annotated[str, doc("The name to show to players.", "Three G")]
    faces: Annotated[
        tuple[Face, ...], doc("An example of dice that score in this way.", ["g", "g", "g"])
    ]
    points: Annotated[int, doc("The points that these dice are worth.", 500)]


class HouseRule(Reply):
    """A rule that can be set for each game."""

    name: Annotated[str, doc("The name of the rule's field in `rules`.", "target")]
    default: Annotated[
        int | bool, doc("The rule's default value, which is an integer or a boolean.", 5000)
    ]
    minimum: Annotated[
        int | None, doc("The smallest value allowed. It is null for a boolean rule.", 500)
    ]
    maximum: Annotated[
        int | None, doc("The largest value allowed. It is null for a boolean rule.", 20000)
    ]
    step: Annotated[
        int | None, doc("The value must be a multiple of this. It is null for a boolean rule.", 50)
    ]
    description: Annotated[
        str, doc("What the rule means, in words for players.", MEANINGS["target"])
    ]


class Limits(Reply):
    """The limits on games and requests."""

    min_seats: Annotated[int, doc("The minimum number of seats in a game.", 2)]
    max_seats: Annotated[int, doc("The maximum number of seats in a game.", 8)]
    name_length: Annotated[int, doc("The maximum number of characters in a name.", 40)]
    ref_length: Annotated[int, doc("The maximum number of characters in a `ref`.", 100)]
    nonce_length: Annotated[int, doc("The maximum number of characters in a nonce.", 64)]
    min_turn_seconds: Annotated[int, doc("The smallest `turn_seconds` allowed.", 2)]
    max_turn_seconds: Annotated[int, doc("The largest `turn_seconds` allowed.", 604800)]
    max_events: Annotated[
        int, doc("A game ends as `too_long` before it has more events than this.", 20000)
    ]
    idle_days: Annotated[
        int, doc("A game ends as `abandoned` after this many days without an event.", 30)
    ]
    max_wait_seconds: Annotated[int, doc("The largest `wait` allowed, in seconds.", 30)]
    body_bytes: Annotated[int, doc("The maximum size of a request's body, in bytes.", 65536)]
    replay_body_bytes: Annotated[
        int, doc("The maximum size of a log that is sent for replay, in bytes.", 20971520)
    ]


class Preset(Reply):
    """A named set of house rules."""

    name: Annotated[str, doc("Send this as `rules.preset` to play by these rules.", "farkle")]
    rules: Annotated[
        Rules,
        doc("The rules. Here they always include `scoring`, even if it is Greed's own table."),
    ]


class RuleBook(Reply):
    """The faces, the scoring table, the house rules and the limits."""

    faces: Annotated[
        tuple[FaceInfo, ...],
        doc("The six faces, in the order that is used to compute a roll from the dice secret."),
    ]
    scoring: Annotated[
        tuple[ScoringRow, ...],
        doc("Greed's scoring table. The points for several groups from one roll add up."),
    ]
    scoring_note: Annotated[
        str, doc("The scoring rules that the table does not show, in words for players.")
    ]
    house_rules: Annotated[
        tuple[HouseRule, ...],
        doc(
            "The rules that can be set for each game, with their defaults and ranges. If a game's "
            "`rules` leaves one out, it has its default. A later release may add to this list."
        ),
    ]
    presets: Annotated[
        tuple[Preset, ...], doc("The named sets of house rules, with the default one first.")
    ]
    levels: Annotated[
        tuple[str, ...], doc("The levels at which an AI can play.", ["easy", "normal", "optimal"])
    ]
    default_level: Annotated[
        str, doc("The level that an AI seat gets if you do not choose one.", "optimal")
    ]
    limits: Limits
    no_lobby: Annotated[
        bool,
        doc(
            "Whether this server has turned its lobby off, so that no game can be public. It is "
            "left out if it is false."
        ),
    ] = False


class Combination(Reply):
    """A way to score with all six dice, or a straight of five."""

    field: Annotated[
        str, doc("The name of the combination's field in a scoring table.", "three_pairs")
    ]
    name: Annotated[str, doc("The name to show to players.", "Three pairs")]
    faces: Annotated[
        tuple[Face, ...],
        doc("An example of dice that score in this way.", ["g", "g", "r", "r", "d", "d"]),
    ]
    points: Annotated[
        int,
        doc(
            "The points that the combination is worth. It is 0 if it does not score under these "
            "rules.",
            750,
        ),
    ]
    matches: Annotated[
        tuple[tuple[Face, ...], ...],
        doc(
            "Every set of dice that scores as this combination. Each set is sorted in the order "
            "of the rule book's `faces`."
        ),
    ]


class Explanation(Reply):
    """The house rules, with their scoring described for players."""

    rules: Annotated[
        Rules,
        doc("The rules. Here they always include `scoring`, even if it is Greed's own table."),
    ]
    scoring: Annotated[
        tuple[ScoringRow, ...], doc("The rows of the scoring table, with the fewest points first.")
    ]
    scoring_note: Annotated[
        str, doc("The scoring rules that the table does not show, in words for players.")
    ]
    combinations: Annotated[
        tuple[Combination, ...],
        doc(
            "All the combinations of six dice, including those that do not score under these rules."
        ),
    ]
    max_points: Annotated[int, doc("The largest value allowed in a scoring table.", 10000)]
    step: Annotated[int, doc("Every value in a scoring table must be a multiple of this.", 50)]
    straights: Annotated[
        tuple[Combination, ...],
        doc("Both straights of five dice, even if they do not score under these rules."),
    ]


class Score(Reply):
    """What the dice are worth."""

    points: Annotated[
        int | None,
        doc("The points for setting all these dice aside. It is null if that is not legal.", 150),
    ]
    options: Annotated[
        tuple[SetAsideOption, ...],
        doc(
            "The legal ways to set some of these dice aside. Their `can_bank` assumes that this "
            "is the first roll of a turn, and that the player has not banked yet."
        ),
    ]
