"""The review of a finished game: how much of each result was luck, and how much was decisions.

Every event changes the seats' chances of winning. Each change is added to one of four totals,
according to its cause. They are measured separately, and they add up to the result.

- Luck: for a roll, the chances after it minus their average over all possible rolls. A turn
  that was recorded as one number is all luck, because its choices are not known, and so is a
  correction.
- Mistakes: for a choice, the chance that its maker loses compared with the best move. Resigning,
  running out of time and abandoning a game on one's turn all count as choices.
- Gifts: what a choice changes for every other seat. A timeout that happens to help its own player
  is a gift too. If a game stops with no winner, the remaining chances come off the gifts.
- Drift: the small difference between the chances at the start of a turn, solved in full, and what
  the previous turn expected them to be. It comes from rounding in a table or from the error of an
  estimate, and is reported as part of luck.
"""

from collections.abc import Sequence
from typing import assert_never

import numpy as np

from greed import wire
from greed.ai.between_turns.lookup import is_exact
from greed.ai.coach.decisions import graded_decisions, mistake_totals
from greed.ai.optimal import (
    chances,
    chances_after,
    chances_if_bust,
    round_chance,
)
from greed.ai.position import TAKE_CARRY, Move, Position, Then, position_of, scoreboard_of
from greed.ai.rolls import Floats
from greed.rules import events as ev
from greed.rules.decide import current_turn
from greed.rules.evolve import states_after
from greed.rules.faces import DICE
from greed.rules.state import Game, Start
from greed.rules.undo import without_undone


def review(entries: Sequence[ev.Entry]) -> wire.Review:
    """Review what stands of a legal log. Raise ValueError if its game is not finished."""
    entries, games = _what_stands(entries)
    ledger = _Ledger(games)
    timeline = []
    for index, entry in enumerate(entries):
        ledger.record(entry.event, index)
        timeline.append(
            wire.ReviewMoment(entry.version, tuple(map(round_chance, ledger.now.tolist())))
        )
    last, decisions = games[-1], tuple(graded_decisions(entries, games))
    return wire.Review(
        last.id,
        last.version,
        ledger.exact,
        tuple(timeline),
        decisions,
        ledger.breakdowns(decisions),
    )


def _what_stands(entries: Sequence[ev.Entry]) -> tuple[list[ev.Entry], list[Game]]:
    """Return the entries that were not undone, and the game just after each of them."""
    entries = without_undone(entries)
    if not entries or not isinstance(entries[-1].event, ev.GameFinished):
        raise ValueError("Only a finished game can be reviewed.")
    return entries, list(states_after(entries))


class _Ledger:
    """Follows the seats' chances through a game, and adds each change to the total for its cause.

    `games[index]` is the game just after event `index`. `now` and the totals have shape (seats,).
    """

    def __init__(self, games: list[Game]) -> None:
        self._games = games
        seats = len(games[0].players)
        start = games[0].start or Start((0,) * seats, 0)
        first = Position(start.scores, start.seat, dice_left=DICE, rules=games[0].rules)
        self.exact = is_exact(scoreboard_of(first))
        self.now = self._start = chances(first)
        self._dice, self._drift, self._mistakes, self._gifts = np.zeros((4, seats))

    def record(self, event: ev.Event, index: int) -> None:
        before, after = self._games[index - 1], self._games[index]
        match event:
            case ev.TurnStarted():
                self._record_drift(chances(position_of(after)))
            case ev.DiceSetAside():
                self._record_choice(event.seat, chances(position_of(after)))
            case ev.TurnBanked():
                if current_turn(before).kept:  # Otherwise the turn was recorded.
                    self._roll_or_bank(position_of(before), "bank")
            case ev.CarriedOver():
                self._record_choice(event.seat, chances_after(position_of(before), TAKE_CARRY))
            case ev.TurnRecorded():
                if current_turn(before).kept:  # The player chose to roll again, and greeded out.
                    self._roll_or_bank(position_of(before), "roll")
                self._record_luck(self._once_play_resumes(index + 1))
            case ev.TurnCorrected():
                self._record_luck(chances(position_of(after)))
            case ev.DiceRolled():
                self._roll_or_bank(position_of(before), "roll")
                self._record_luck(chances(position_of(after)))
            case ev.TurnTimedOut() if before.rules.greed_out_penalty:
                # Unlike a bust, this does not count toward the penalty.
                self._record_choice(event.seat, self._once_play_resumes(index))
            case ev.TurnTimedOut():
                self._record_choice(event.seat, chances_if_bust(position_of(before)))
            case ev.PlayerResigned():
                self._record_choice(event.seat, self._once_play_resumes(index))
            case ev.GameFinished() if event.winner is not None:
                self._record_drift(_result(after))
            case ev.GameFinished() if event.reason == "abandoned" and before.turn:
                self._record_choice(before.turn.seat, _result(after))
            case ev.GameFinished():
                self._gifts -= self.now
                self.now = _result(after)
            case (
                ev.GameCreated()
                | ev.PlayerJoined()
                | ev.PlayerLeft()
                | ev.GameStarted()
                | ev.TurnExtended()
                | ev.GreededOut()
                | ev.PenaltyPaid()
                | ev.MoveUndone()
                | ev.FinalRoundStarted()
            ):
                pass  # These change nobody's chances.
            case _:
                assert_never(event)

    def breakdowns(self, decisions: Sequence[wire.ReviewDecision]) -> tuple[wire.SeatReview, ...]:
        columns = (self._start, self._dice, self._drift, self._mistakes, self._gifts, self.now)
        return tuple(
            wire.SeatReview(
                seat,
                start,
                dice + drift,
                gifts - lost,
                lost,
                gifts,
                int(result),
                drift,
                mistake_totals(decisions, seat),
            )
            for seat, (start, dice, drift, lost, gifts, result) in enumerate(
                np.stack(columns, axis=1).tolist()
            )
        )

    def _roll_or_bank(self, position: Position, then: Then) -> None:
        self._record_choice(position.seat, chances_after(position, Move(None, then)))

    def _record_choice(self, seat: int, chosen: Floats) -> None:
        """Record that a choice by `seat` led to the chances `chosen`."""
        change = chosen - self.now
        cost = max(0.0, -round(float(change[seat]), 12))
        change[seat] += cost
        self._mistakes[seat] += cost
        self._gifts += change.round(12)
        self.now = chosen

    def _record_luck(self, fresh: Floats) -> None:
        self._dice += fresh - self.now
        self.now = fresh

    def _record_drift(self, fresh: Floats) -> None:
        self._drift += fresh - self.now
        self.now = fresh

    def _once_play_resumes(self, index: int) -> Floats:
        """Return the chances at the first turn or result from event `index` on."""
        game = next(g for g in self._games[index:] if g.turn or g.status == "finished")
        return chances(position_of(game)) if game.turn else _result(game)


def _result(game: Game) -> Floats:
    return np.array([float(player.seat == game.winner) for player in game.players])
