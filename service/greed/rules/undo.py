"""Undo, in a game with real dice.

One undo takes back a person's latest step, and all that followed it. A step is a roll, a set-aside,
a bank, a recorded turn or a correction. `evolve` keeps the latest one in `Game.last_step`.

Nothing is erased. An undo adds `move_undone`, a compensating event that carries the position to
return to, so `evolve` needs no history. That position names the step before it, which is how undo
can be repeated.
"""

from collections.abc import Iterable

from greed.rules import events as ev
from greed.rules.refusals import NothingToUndo
from greed.rules.state import Game


def without_undone(entries: Iterable[ev.Entry]) -> list[ev.Entry]:
    """Return the entries that still count: all but the undos, and what they took back.

    They keep their versions, so there are gaps. Folding them gives the same position as the log.
    """
    kept: list[ev.Entry] = []
    for entry in entries:
        if isinstance(entry.event, ev.MoveUndone):
            while kept[-1].version > entry.event.back_to:
                kept.pop()
        else:
            kept.append(entry)
    return kept


def undo_event(game: Game, seat: int, earlier: Game | None) -> ev.MoveUndone:
    """Return the event that takes back the latest step. `earlier` is the game before that step."""
    if game.last_step is None:
        raise NothingToUndo(
            "There is no step to take back. Undo stops at the start, and at a resignation."
        )
    assert earlier
    assert earlier.turn
    assert earlier.version == game.undo_version()
    turn = earlier.turn
    restored = ev.RestoredPosition(
        scores=tuple(player.score for player in earlier.players),
        scored_at=tuple(player.scored_at for player in earlier.players),
        greed_outs=tuple(player.greed_outs for player in earlier.players),
        number=turn.number,
        seat=turn.seat,
        phase=turn.phase,
        points=turn.points,
        dice_left=turn.dice_left,
        kept=turn.kept,
        roll=turn.roll,
        carry=turn.carry,
        final_round=earlier.final_round,
        undo=earlier.last_step,
    )
    return ev.MoveUndone(seat, earlier.version, game.last_step, restored)
