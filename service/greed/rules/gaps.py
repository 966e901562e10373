"""The time that a turn gets back after a gap, which is an outage in which nobody could move."""

from greed.rules.actions import Extend
from greed.rules.events import TurnExtended
from greed.rules.limits import GAP_MS, GAP_SECONDS
from greed.rules.refusals import InvalidRequest
from greed.rules.state import Game


def extension(game: Game, gap: Extend, now: int) -> TurnExtended:
    """When the gap ends, the turn has the time left that it had when the gap began."""
    turn = game.turn
    if turn is None or turn.deadline is None:
        raise InvalidRequest("No turn clock is running.")
    if gap.gap_to - gap.gap_from <= GAP_MS:
        raise InvalidRequest(f"The gap is not over {GAP_SECONDS} s long.")
    if gap.gap_from > turn.deadline:
        raise InvalidRequest("The gap starts after the turn's deadline.")
    if gap.gap_to > now:
        raise InvalidRequest("The gap has not ended by the event's time.")
    if gap.gap_from < game.gap_to:
        raise InvalidRequest("The gap starts before the end of an earlier one.")
    if gap.gap_to <= turn.started_at:
        raise InvalidRequest("The gap ends before the turn starts.")
    overlap = gap.gap_to - max(gap.gap_from, turn.started_at)
    return TurnExtended(turn.seat, turn.deadline + overlap, gap.gap_from, gap.gap_to)
