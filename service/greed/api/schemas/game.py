"""The game, as replies give it."""

from marshmallow import fields

from greed.api.schemas.base import (
    Reply,
    about,
    boolean,
    choice,
    faces,
    if_set,
    integer,
    integers,
    many,
    string,
    time,
)
from greed.api.schemas.examples import ACCOUNT_ID, DICE, GAME_ID
from greed.api.schemas.house_rules import RulesSchema

COMMITMENT = DICE.commitment()
REASONS = (
    "`highest_score`, `last_player`, `abandoned`, `too_long` or `cancelled`; more may be added."
)


class ReservationSchema(Reply):
    """Whom a seat is kept for."""

    account = if_set("The account that may take it.", ACCOUNT_ID)
    ref = if_set("The `ref` to take it under.")
    name = if_set("In a rematch, the player's name in the last game.", "Grace")


class SeatSchema(Reply):
    """Who sits in a seat."""

    seat = integer("Counted from 0, in playing order.", 0)
    kind = choice("PlayerKind")
    name = string("Null while the seat is open.", "Ada", null=True)
    ref = string("The client's own id for a human.", null=True)
    level = string("An AI's `easy`, `normal` or `optimal`; more may be added.", null=True)
    account = if_set("The account whose key took the seat.", ACCOUNT_ID)
    reserved = fields.Boolean(
        **about("True while an open seat is kept for someone. Otherwise absent.", optional=True)
    )
    reserved_for = fields.Nested(ReservationSchema, metadata={"optional": True})


class PlayerSchema(SeatSchema):
    """A seat and how it stands."""

    score = integer("The points banked.", 1250)
    resigned = boolean("Whether the player has left the game.")


class KeptDiceSchema(Reply):
    """One set-aside."""

    faces = faces("The dice.")
    points = integer("What they are worth.", 600)


class SetAsideOptionSchema(Reply):
    """A legal set-aside. Any positions that show the same faces are as good."""

    positions = integers("Positions in the roll.", [0, 2])
    points = integer("What these dice are worth.", 150)
    dice_left = integer("The dice that would be left to roll: 6 for a hot roll.", 1)
    can_bank = boolean("Whether the turn could then be banked.")


class TurnSchema(Reply):
    """The turn under way."""

    number = integer("Counted from 1, over all seats.", 1)
    seat = integer("The seat on turn.", 0)
    phase = choice("TurnPhase", "What the seat must do next.")
    points = integer("The points set aside, which a greed out would lose.", 600)
    dice_left = integer("The dice not set aside: 6, never 0, once all are kept.", 3)
    can_bank = boolean("Whether the turn may be banked as it stands.")
    deadline = time("When the turn clock runs out.", null=True)
    kept = many(KeptDiceSchema, "The whole turn's set-asides, across hot rolls.")
    roll = faces("The dice on the table. Null outside the `set_aside` phase.", null=True)
    options = many(SetAsideOptionSchema, "Each distinct legal set-aside once, most points first.")


class FinalRoundSchema(Reply):
    """The round that follows a bank to the target."""

    opened_by = integer("The seat that reached the target.", 1)
    seats_left = integers("The seats yet to finish their last turn, the one on turn first.", [0])


class FairnessSchema(Reply):
    """What is needed to check the dice."""

    commitment = string("The SHA-256 of the secret, in hex. Save it when you sit down.", COMMITMENT)
    secret = string("The dice secret in hex, once the game is finished.", null=True)
    seeded = boolean("Whether the creator chose the secret, and so the dice.")


class GameSchema(Reply):
    """A game as it stands. `turn` is null unless it is being played."""

    id = string("Unguessable. Whoever has it may watch.", GAME_ID)
    version = integer("The version of the game's last event. Events count from 1.", 6)
    status = choice("GameStatus")
    created_at = time("When the game was created.")
    public = boolean("Whether the lobby lists the game.")
    turn_seconds = integer("The clock on each human turn.", null=True)
    rules = fields.Nested(RulesSchema)
    players = many(PlayerSchema, "The seats, in playing order.")
    turn = fields.Nested(TurnSchema, allow_none=True)
    final_round = fields.Nested(FinalRoundSchema, allow_none=True)
    winner = integer("The seat that won, if one did.", null=True)
    reason = string(f"Why the game finished: {REASONS}", null=True)
    fairness = fields.Nested(FairnessSchema)
    host = if_set("The account whose key created the game.", ACCOUNT_ID)
    rematch_of = if_set("The game of which this is the rematch.", GAME_ID)


class SeatTokenSchema(Reply):
    """The right to move for one seat. It is given once, and cannot be recovered."""

    seat = integer("The seat.", 0)
    token = string("Send it as `Authorization: Bearer <token>`.")


class JoinedGameSchema(Reply):
    """The game, and the token of the seat taken."""

    game = fields.Nested(GameSchema)
    tokens = many(SeatTokenSchema, "One for each human seat that this request filled.")


class CreatedGameSchema(JoinedGameSchema):
    """The new game, with its tokens and its invite."""

    invite = string("Lets its holder take an open seat. Null if there is none.", null=True)


class GamePageSchema(Reply):
    """A page of public games."""

    games = many(GameSchema, "Newest first.")
    next_cursor = string("The `cursor` of the next page. Null on the last.", null=True)
