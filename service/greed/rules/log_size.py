"""The two limits that keep a log under 20 MB, and growing in line with its moves.

Every event is small except `move_undone`, which repeats all the set-asides of the turn that it
restores. So a turn's length is limited, and so is the number of set-asides that a game's undos
repeat. No real game comes near either. The audit does not apply them, because release 1.2 stored
games without them.
"""

from greed.rules.actions import Move, Roll, Undo
from greed.rules.refusals import TooLong
from greed.rules.state import Game

MAX_ROLLS_IN_A_TURN = 100
MAX_RESTORED_SET_ASIDES = 40_000


def check_room_for(game: Game, move: Move) -> None:
    """Refuse a person's move if it would pass one of the limits."""
    match move:
        case Roll() if turn := game.turn:
            if len(turn.kept) + (turn.roll is not None) >= MAX_ROLLS_IN_A_TURN:
                raise TooLong(f"A turn has at most {MAX_ROLLS_IN_A_TURN} rolls. End this one.")
        case Undo(earlier=Game(turn=turn)) if turn:
            if game.restored_set_asides + len(turn.kept) > MAX_RESTORED_SET_ASIDES:
                raise TooLong(
                    "This game's log has no room for that undo. Play on, or start a new game "
                    "from these totals."
                )
