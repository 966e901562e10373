"""Events, and the replies that carry them."""

from typing import Any

from marshmallow import fields

from greed.api.schemas.base import (
    Reply,
    about,
    boolean,
    faces,
    if_set,
    integer,
    integers,
    many,
    string,
    time,
)
from greed.api.schemas.examples import ACCOUNT_ID, GAME_ID
from greed.api.schemas.game import COMMITMENT, REASONS, GameSchema, SeatSchema
from greed.api.schemas.house_rules import RulesSchema
from greed.games.replay import LOG_FORMAT


def events(description: str) -> fields.List[Any]:
    return fields.List(fields.Raw(metadata={"x-schema": "Event"}), **about(description))


class UnknownEventSchema(Reply):
    """An event of a type that is newer than this spec. Skip it, but count its version."""

    version = integer("Counted from 1, with no gap.", 4)
    type = string("What happened.")
    at = time("When it happened.")


class _OfSeat(UnknownEventSchema):
    seat = integer("The seat.", 0)


class GameCreatedSchema(UnknownEventSchema):
    """The first event of every game."""

    game_id = string("The game's id.", GAME_ID)
    players = many(SeatSchema, "The seats, in playing order.")
    rules = fields.Nested(RulesSchema)
    turn_seconds = integer("The clock on each human turn.", null=True)
    public = boolean("Whether the lobby lists the game.")
    commitment = string("The SHA-256 of the dice secret, in hex.", COMMITMENT)
    seeded = boolean("Whether the creator chose the secret.")
    host = if_set("The account whose key created the game.", ACCOUNT_ID)
    rematch_of = if_set("The game of which this is the rematch.", GAME_ID)


class PlayerJoinedSchema(_OfSeat):
    """Someone took an open seat."""

    name = string("The player's name.", "Grace")
    ref = string("The client's own id for the player.", null=True)
    account = if_set("The account whose key took the seat.", ACCOUNT_ID)


class PlayerLeftSchema(_OfSeat):
    """Someone resigned before the start, and the seat is open again."""


class GameStartedSchema(UnknownEventSchema):
    """Every seat is taken."""


class TurnStartedSchema(_OfSeat):
    """A seat is on turn."""

    number = integer("Counted from 1, over all seats.", 1)
    deadline = time("When the turn clock runs out.", null=True)


class TurnExtendedSchema(_OfSeat):
    """The turn got back the time that an outage took from it."""

    deadline = time("When the turn clock runs out, in place of the earlier deadline.")
    gap_from = time("The last sign, before the outage, that moves could be made.")
    gap_to = time("The first such sign after it.")


class DiceRolledSchema(_OfSeat):
    """The dice that were left have been rolled."""

    faces = faces("What they show.")
    hot = boolean("Whether these are six fresh dice, after all six were set aside.")
    nonce = string("The nonce in effect: the latest that any player sent, or empty.")


class DiceSetAsideSchema(_OfSeat):
    """Dice from the latest roll were kept."""

    positions = integers("Their positions in that roll.", [0, 2])
    faces = faces("What they show.")
    points = integer("What they are worth.", 150)
    turn_points = integer("The turn's points, these included.", 750)


class TurnBankedSchema(_OfSeat):
    """The turn's points were banked."""

    points = integer("The turn's points.", 750)
    score = integer("The seat's new total.", 2000)


class GreededOutSchema(_OfSeat):
    """Nothing in the latest roll scores, and the turn is over."""

    points_lost = integer("The turn's points.", 600)


class TurnTimedOutSchema(GreededOutSchema):
    """The turn clock ran out."""


class FinalRoundStartedSchema(_OfSeat):
    """The seat reached the target. Every other seat gets one more turn."""


class PlayerResignedSchema(_OfSeat):
    """The seat takes no more turns and cannot win."""

    reason = string("`resigned` or `timed_out`; more may be added.", "resigned")
    points_lost = integer("The points of a turn under way.", 0)


class GameFinishedSchema(UnknownEventSchema):
    """The last event of a game."""

    winner = integer("The seat that won, if one did.", null=True)
    scores = integers("Each seat's total.", [5150, 3900])
    reason = string(REASONS, "highest_score")
    secret = string("The dice secret, in hex.")


EVENT_SCHEMAS: dict[str, type[Reply]] = {
    "game_created": GameCreatedSchema,
    "player_joined": PlayerJoinedSchema,
    "player_left": PlayerLeftSchema,
    "game_started": GameStartedSchema,
    "turn_started": TurnStartedSchema,
    "turn_extended": TurnExtendedSchema,
    "dice_rolled": DiceRolledSchema,
    "dice_set_aside": DiceSetAsideSchema,
    "turn_banked": TurnBankedSchema,
    "greeded_out": GreededOutSchema,
    "turn_timed_out": TurnTimedOutSchema,
    "final_round_started": FinalRoundStartedSchema,
    "player_resigned": PlayerResignedSchema,
    "game_finished": GameFinishedSchema,
}


class MoveResultSchema(Reply):
    """The game after the move, and the move's events."""

    game = fields.Nested(GameSchema)
    events = events("What the move led to, in order.")


class EventPageSchema(Reply):
    """A page of events."""

    events = events("In order, with no gap.")
    next_after = integer("The `after` of the next request.", 6)
    has_more = boolean("Whether more events are there already.")


class LogSchema(Reply):
    """A game's whole log."""

    format = string("The log's format and its version.", LOG_FORMAT)
    events = events("Every event, from the first.")


class ReplaySchema(Reply):
    """The log is legal, and leads to this game."""

    game = fields.Nested(GameSchema)
    dice_verified = boolean(
        "True: every roll matches the log's commitment. Null: the game is unfinished, so its "
        "secret is not known.",
        null=True,
    )
