"""A finished game, taken apart into the luck of the dice and the players' decisions.

Every event moves the seats' chances, and each movement is booked from its own cause:

- A roll: to `luck`, as the chances after it less their average over all rolls.
- A choice: the mover's loss against the best move to their `mistakes`, and the change in each
  other seat's chance to that seat's `gifts`. Resigning, running out of time and leaving a game
  idle on one's turn are choices. A turn lost to the clock can help its player, which is a gift.
- A game stopped with no winner: what is left of each chance comes off `gifts`.
- A turn worked out afresh starts a little off what the turn before expected, through rounding
  in a table or the error of an estimate. That is `drift`, which counts as part of `luck`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

import numpy as np

from greed.ai.optimal import RankedMove, chances, chances_after, chances_if_bust, ranked_moves, tidy
from greed.ai.outlook import is_exact
from greed.ai.position import Move, Position, Then, position_of
from greed.ai.standing import standing_of
from greed.ai.throws import Floats
from greed.rules import events as ev
from greed.rules.decide import current_turn
from greed.rules.evolve import evolve
from greed.rules.faces import DICE, Face
from greed.rules.state import Game

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]

# Each grade, and the most win chance that it may cost. Anything dearer is a blunder.
_GRADES: dict[Grade, float] = {"best": 1e-6, "good": 0.005, "inaccuracy": 0.02, "mistake": 0.05}


@dataclass(frozen=True, slots=True)
class Moment:
    version: int
    win_probabilities: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class GradedDecision:
    version: int
    seat: int
    turn: int
    roll: tuple[Face, ...]
    turn_points: int
    played: RankedMove
    best: RankedMove
    cost: float
    grade: Grade


@dataclass(frozen=True, slots=True)
class Breakdown:
    """start + luck + decisions = result, and decisions = gifts - mistakes."""

    seat: int
    start: float
    luck: float
    decisions: float
    mistakes: float
    gifts: float
    result: int
    drift: float


@dataclass(frozen=True, slots=True)
class Review:
    game_id: str
    version: int
    exact: bool
    timeline: tuple[Moment, ...]
    decisions: tuple[GradedDecision, ...]
    players: tuple[Breakdown, ...]


def review(entries: Sequence[ev.Entry]) -> Review:
    """`entries` must be a legal log. Raises ValueError if its game is not finished."""
    if not entries or not isinstance(entries[-1].event, ev.GameFinished):
        raise ValueError("Only a finished game can be reviewed.")
    games = list(accumulate(entries[1:], evolve, initial=evolve(None, entries[0])))
    books = _Ledger(games)
    timeline = []
    for index, entry in enumerate(entries):
        books.enter(entry.event, index)
        timeline.append(Moment(entry.version, tuple(map(tidy, books.now.tolist()))))
    last = games[-1]
    return Review(
        last.id, last.version, books.exact, tuple(timeline), tuple(books.graded), books.breakdowns()
    )


def grade(cost: float) -> Grade:
    return next((name for name, most in _GRADES.items() if cost <= most), "blunder")


class _Ledger:
    """`games[index]` is the game just after event `index`."""

    def __init__(self, games: list[Game]) -> None:
        self._games = games
        seats = len(games[0].players)
        first = Position((0,) * seats, 0, dice_left=DICE, rules=games[0].rules)
        self.exact = is_exact(standing_of(first))
        self.now = self._start = chances(first)
        self.graded: list[GradedDecision] = []
        self._dice, self._drift, self._mistakes, self._gifts = np.zeros((4, seats))
        self._half_made: GradedDecision | None = None  # Set aside, but not yet rolled or banked.

    def enter(self, event: ev.Event, index: int) -> None:
        before, after = self._games[index - 1], self._games[index]
        match event:
            case ev.TurnStarted():
                self._half_made = None
                self._reassess(chances(position_of(after)))
            case ev.DiceSetAside():
                self._set_aside(event, before, after)
            case ev.TurnBanked():
                self._play(position_of(before), "bank")
            case ev.DiceRolled():
                self._play(position_of(before), "roll")
                rolled = chances(position_of(after))
                self._dice += rolled - self.now
                self.now = rolled
            case ev.TurnTimedOut():
                self._choose(event.seat, chances_if_bust(position_of(before)))
            case ev.PlayerResigned():
                self._choose(event.seat, self._once_play_resumes(index))
            case ev.GameFinished() if event.winner is not None:
                self._reassess(_result(after))
            case ev.GameFinished() if event.reason == "abandoned" and before.turn:
                self._choose(before.turn.seat, _result(after))
            case ev.GameFinished():
                self._gifts -= self.now
                self.now = _result(after)

    def breakdowns(self) -> tuple[Breakdown, ...]:
        columns = (self._start, self._dice, self._drift, self._mistakes, self._gifts, self.now)
        return tuple(
            Breakdown(seat, start, dice + drift, gifts - lost, lost, gifts, int(result), drift)
            for seat, (start, dice, drift, lost, gifts, result) in enumerate(
                np.stack(columns, axis=1).tolist()
            )
        )

    def _set_aside(self, event: ev.DiceSetAside, before: Game, after: Game) -> None:
        position = position_of(before)
        best = ranked_moves(position)[0]
        cost = self._choose(event.seat, chances(position_of(after)))
        self._half_made = GradedDecision(
            after.version,
            event.seat,
            current_turn(before).number,
            position.roll or (),
            position.turn_points,
            replace(best, set_aside=event.positions),
            best,
            cost,
            grade(cost),
        )

    def _play(self, position: Position, then: Then) -> None:
        cost = self._choose(position.seat, chances_after(position, Move(None, then)))
        if half := self._half_made:
            cost += half.cost
            played = RankedMove(half.played.set_aside, then, tidy(half.best.win_probability - cost))
            self.graded.append(replace(half, played=played, cost=cost, grade=grade(cost)))
            self._half_made = None

    def _choose(self, seat: int, chosen: Floats) -> float:
        """Book a change that `seat` brought about, and return what it cost them."""
        change = chosen - self.now
        cost = max(0.0, -round(float(change[seat]), 12))
        change[seat] += cost
        self._mistakes[seat] += cost
        self._gifts += change.round(12)
        self.now = chosen
        return cost

    def _reassess(self, fresh: Floats) -> None:
        self._drift += fresh - self.now
        self.now = fresh

    def _once_play_resumes(self, index: int) -> Floats:
        game = next(g for g in self._games[index:] if g.turn or g.status == "finished")
        return chances(position_of(game)) if game.turn else _result(game)


def _result(game: Game) -> Floats:
    return np.array([float(player.seat == game.winner) for player in game.players])
