"""Translates between the wire and an arena policy, which sees a `Position` and gives a `Move`."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec

from greed import wire
from greed.ai.position import Position, possible_leaders
from greed.rules.state import Carry, FinalRound


def position_in(game: wire.Game, read_log: Callable[[], wire.Log]) -> Position:
    """Return the position of the seat on turn. Only a tie for the lead needs the game's log."""
    turn = game.turn
    assert turn
    position = Position(
        scores=tuple(player.score for player in game.players),
        seat=turn.seat,
        turn_points=turn.points,
        roll=turn.roll,
        dice_left=None if turn.roll else turn.dice_left,
        rules=game.rules.house_rules(),
        resigned=tuple(player.seat for player in game.players if player.resigned),
        final_round=msgspec.convert(game.final_round, FinalRound | None, from_attributes=True),
        greed_outs=tuple(p.greed_outs for p in game.players if p.greed_outs is not None),
        carry=msgspec.convert(turn.carry, Carry | None, from_attributes=True),
    )
    tied = possible_leaders(position)
    return replace(position, leader=_first_there(tied, read_log().events) if tied[1:] else tied[0])


def _first_there(tied: Sequence[int], events: Sequence[wire.Event]) -> int:
    """Return the seat that reached the tied total first."""
    reached_at: dict[int, int] = {}
    for event in events:
        if event.type == "move_undone":
            reached_at = dict(enumerate(event.restored.scored_at))
        elif hasattr(event, "score"):
            reached_at[event.seat] = event.version
    return min(tied, key=lambda seat: reached_at.get(seat, 0))
