"""Checking what people enter in a game with real dice."""

from greed.rules.actions import Roll
from greed.rules.faces import FACE_BY_NUMBER, Face
from greed.rules.house_rules import STEP
from greed.rules.refusals import InvalidRequest, NotRealDice
from greed.rules.state import Game, Turn

MAX_RECORDED_POINTS = 100_000


def check_may_enter(game: Game, seat: int) -> None:
    """Refuse to record, correct or undo, unless a person asks in a game with real dice."""
    if not game.real_dice:
        raise NotRealDice("Only a game that was created with `real_dice` allows this.")
    if not (0 <= seat < len(game.players) and game.enters_dice(seat)):
        raise InvalidRequest("No person sits there.", field="seat")


def recorded_points_error(points: int) -> str | None:
    """Return what is wrong with the points of a recorded or corrected turn, if anything is."""
    if not 0 <= points <= MAX_RECORDED_POINTS or points % STEP:
        return f"Must be a multiple of {STEP}, from 0 to {MAX_RECORDED_POINTS}."
    return None


def entered_faces(game: Game, turn: Turn, move: Roll) -> tuple[Face, ...] | None:
    """Return the dice that a person rolled at the table, or `None` if the server is to roll."""
    field = "faces" if move.numbers is None else "numbers"
    faces = move.faces if move.numbers is None else _faces_of(move.numbers)
    if not game.enters_dice(turn.seat):
        if faces is not None:
            raise InvalidRequest(
                "The server rolls these dice. Only people in a game with `real_dice` enter theirs.",
                field=field,
            )
        return None
    if move.faces is not None and move.numbers is not None:
        raise InvalidRequest("Send `faces` or `numbers`, but not both.", field=field)
    if faces is None:
        raise InvalidRequest(
            "This game uses real dice. Send what you rolled, as `faces` or `numbers`.", field=field
        )
    if len(faces) != turn.dice_left:
        dice = "1 die" if turn.dice_left == 1 else f"{turn.dice_left} dice"
        raise InvalidRequest(f"This roll has {dice}, but you entered {len(faces)}.", field=field)
    return faces


def _faces_of(numbers: tuple[int, ...]) -> tuple[Face, ...]:
    if not FACE_BY_NUMBER.keys() >= set(numbers):
        raise InvalidRequest("A die shows a number from 1 to 6.", field="numbers")
    return tuple(FACE_BY_NUMBER[number] for number in numbers)
