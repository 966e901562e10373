"""The game as it appears in replies."""

from typing import get_args

from marshmallow import fields

from greed.ai.levels import LEVELS
from greed.api.schemas.base import (
    Reply,
    boolean,
    choice,
    described,
    faces,
    integer,
    integers,
    list_of,
    optional_string,
    string,
    time,
    values_so_far,
)
from greed.api.schemas.examples import ACCOUNT_ID, DICE, GAME_ID
from greed.api.schemas.house_rules import RulesSchema
from greed.rules.state import Reason, StepKind

REF_EXAMPLE = "discord:80351"


def _true_or_absent(description: str) -> fields.Boolean:
    return fields.Boolean(**described(f"{description} Otherwise it is left out.", optional=True))


def _optional(schema: type[Reply]) -> fields.Nested:
    return fields.Nested(schema, metadata={"optional": True})


class ReservationSchema(Reply):
    """The player for whom an open seat is reserved."""

    account = optional_string("The id of the account that may take the seat.", ACCOUNT_ID)
    ref = optional_string("The `ref` that the account must send when it joins.")
    name = optional_string(
        "The name that the challenger gave the player or, in a rematch, the name that they had in "
        "the previous game.",
        "Grace",
    )


class SeatSchema(Reply):
    """A seat, and who has it."""

    seat = integer("The seat's number. Seats count from 0, in playing order.", 0)
    kind = choice("PlayerKind")
    name = string("The player's name. It is null while the seat is open.", "Ada", null=True)
    ref = string(
        "The id that the player has in the app that seated them, such as a chat user's id. It is "
        "null if the app sent none.",
        REF_EXAMPLE,
        null=True,
    )
    level = string(
        f"How well the AI plays, or null if the seat is not an AI's. {values_so_far(LEVELS)}",
        null=True,
    )
    account = optional_string("The id of the account that holds the seat.", ACCOUNT_ID)
    reserved = _true_or_absent("This is true while an open seat is reserved for someone.")
    reserved_for = _optional(ReservationSchema)


class PlayerSchema(SeatSchema):
    """A seat, with its player's score."""

    score = integer("The total of the points that the player has banked.", 1250)
    resigned = boolean("Whether the player has left the game.")
    greed_outs = fields.Integer(
        **described(
            "How many times in a row the player has greeded out. The third costs the "
            "`greed_out_penalty`. It is left out if the game has no penalty.",
            optional=True,
        )
    )


class KeptDiceSchema(Reply):
    """The dice that were set aside from one roll."""

    faces = faces("The faces of the dice.")
    points = integer("The points that these dice are worth.", 600)


class SetAsideOptionSchema(Reply):
    """Dice that may be set aside. Other positions that show the same faces are legal too."""

    positions = integers("The positions of these dice in the roll, counted from 0.", [0, 2])
    points = integer("The points that these dice are worth.", 150)
    dice_left = integer(
        "The number of dice that would be left to roll. It is 6 if all the dice would be set "
        "aside, because the player may then roll all six again (a hot roll).",
        1,
    )
    can_bank = boolean("Whether the player could bank after setting these dice aside.")
    faces = fields.List(
        choice("Face"),
        # It is always sent. It is optional so that an SDK can also read an older server.
        **described("The faces of these dice.", ["g", "d"], optional=True),
    )


class CarrySchema(Reply):
    """The points and dice that the previous player left. `carry_over` on a roll takes them."""

    points = integer("The points that the turn would start with.", 600)
    dice_left = integer("The number of dice to roll.", 3)


class TurnSchema(Reply):
    """The turn that is being played."""

    number = integer("The turn's number. Turns count from 1, across all seats.", 1)
    seat = integer("The seat whose turn it is.", 0)
    phase = choice("TurnPhase", "What the seat must do next.")
    points = integer(
        "The points set aside in this turn. They are lost if a roll scores nothing (a greed out).",
        600,
    )
    dice_left = integer(
        "The number of dice that have not been set aside. Once all six have been, it is 6 again.", 3
    )
    can_bank = boolean("Whether the player may bank now, without setting more dice aside.")
    deadline = time("When the turn clock runs out. It is null if the turn has no clock.", null=True)
    kept = list_of(
        KeptDiceSchema,
        "All the dice set aside in this turn, roll by roll, including those before a hot roll.",
    )
    roll = faces(
        "The dice that were just rolled. It is null unless the phase is `set_aside`.", null=True
    )
    options = list_of(
        SetAsideOptionSchema,
        "The legal ways to set dice aside from `roll`, with the most points first. Choices that "
        "keep the same faces are listed once.",
    )
    carry = _optional(CarrySchema)


class StartSchema(Reply):
    """The totals from which a game started, and the seat that played first."""

    scores = integers("The starting total of each seat, in playing order.", [1250, 900])
    seat = integer("The seat that played first.", 1)


class StepSchema(Reply):
    """A person's step, which one undo takes back together with everything that followed it."""

    kind = string(f"What the person did. {values_so_far(get_args(StepKind))}", "bank")
    seat = integer("The seat that made the step.", 0)
    version = integer("The version of the step's first event.", 6)
    points = integer("The points that were set aside, banked or recorded. It is 0 for a roll.", 600)
    faces = faces("The dice that were rolled or set aside. It is empty for the other kinds.")


class FinalRoundSchema(Reply):
    """Once a player reaches the target, every other player gets one more turn."""

    opened_by = integer("The seat that reached the target.", 1)
    seats_left = integers(
        "The seats that have not finished their last turn, starting with the one that is playing.",
        [0],
    )


class FairnessSchema(Reply):
    """The values that let you check that the dice were fair."""

    commitment = string(
        "The SHA-256 of the dice secret, in hex. Save it before the first roll, so that you can "
        "check the secret against it after the game.",
        DICE.commitment(),
    )
    secret = string(
        "The secret from which all the rolls are computed, in hex. It is null until the game is "
        "finished.",
        null=True,
    )
    seeded = boolean(
        "Whether the game's creator chose the secret with `seed`, and so could know the dice."
    )


class GameSchema(Reply):
    """The state of a game. Its `turn` is null unless its `status` is `playing`."""

    id = string(
        "The game's id. It cannot be guessed, and anyone who has it may watch the game.", GAME_ID
    )
    version = integer("The version of the game's last event. Events count from 1.", 6)
    status = choice("GameStatus")
    created_at = time("When the game was created.")
    public = boolean("Whether the lobby lists the game.")
    turn_seconds = integer(
        "The seconds that a human has for each turn. It is null if there is no turn clock.",
        null=True,
    )
    rules = fields.Nested(RulesSchema)
    players = list_of(PlayerSchema, "The seats, in playing order.")
    turn = fields.Nested(TurnSchema, allow_none=True)
    final_round = fields.Nested(FinalRoundSchema, allow_none=True)
    winner = integer(
        "The seat that won. It is null until the game ends, and if nobody won.", null=True
    )
    reason = string(
        f"Why the game ended, or null if it has not. {values_so_far(get_args(Reason))}", null=True
    )
    fairness = fields.Nested(FairnessSchema)
    host = optional_string("The id of the account that created the game.", ACCOUNT_ID)
    rematch_of = optional_string("The id of the previous game, in a rematch.", GAME_ID)
    real_dice = _true_or_absent(
        "This is true if the people roll real dice, and enter what they rolled. In such a game, "
        "`undo` is the step that an undo would take back, and is left out if there is none."
    )
    start = _optional(StartSchema)
    undo = _optional(StepSchema)
    league = optional_string("The label of the host's league that the game counts in.", "2026-W52")
    finished_at = fields.DateTime(
        **described(
            "When the game finished. It is left out until then.",
            "2026-01-31T18:24:05.123Z",
            optional=True,
        )
    )
    declined_by = fields.Integer(
        **described(
            "The seat of the player who declined the game, if they were challenged by name. "
            "Otherwise it is left out.",
            optional=True,
        )
    )


class SeatTokenSchema(Reply):
    """A token that lets you move for one seat. Save it, because you cannot fetch it later."""

    seat = integer("The seat that the token is for.", 0)
    token = string("Send this with each move, as `Authorization: Bearer <token>`.")


class JoinedGameSchema(Reply):
    """The game, and the token for the seat that you took."""

    game = fields.Nested(GameSchema)
    tokens = list_of(SeatTokenSchema, "A token for each human seat that this request filled.")


class CreatedGameSchema(JoinedGameSchema):
    """The new game, with its tokens and its invite."""

    invite = string(
        "Give this to the people whom you invite, who send it when they join. It is null if the "
        "game has no invite.",
        null=True,
    )


class GamePageSchema(Reply):
    """One page of a list of games."""

    games = list_of(GameSchema, "The games, newest first unless you ask for another order.")
    next_cursor = string(
        "Send this as `cursor` to get the next page. It is null on the last page.", null=True
    )
