"""Grades each decision of a game against the best move, and adds up the mistakes by kind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from greed import wire
from greed.ai.coach.facts import NEGLIGIBLE_COST, explain
from greed.ai.optimal import RankedMove, cost_of, ranked_moves, round_chance
from greed.ai.position import (
    FRESH_ROLL,
    TAKE_CARRY,
    Move,
    Position,
    after_set_aside,
    position_of,
    possible_leaders,
)
from greed.rules import events as ev
from greed.rules.decide import current_turn
from greed.rules.state import Game
from greed.wire.advice import Grade

# The most win chance that a move of each grade may cost. A move that costs more is a blunder.
_GRADES: dict[Grade, float] = {
    "best": NEGLIGIBLE_COST,
    "good": 0.005,
    "inaccuracy": 0.02,
    "mistake": 0.05,
}


def grade(cost: float) -> Grade:
    return next((name for name, most in _GRADES.items() if cost <= most), "blunder")


def graded_decisions(
    entries: Sequence[ev.Entry], games: Sequence[Game]
) -> Iterator[wire.ReviewDecision]:
    """Yield the decisions in a legal log. `games[index]` is the game just after `entries[index]`.

    A set-aside is not graded if its turn ended in a timeout or a resignation.
    """
    pending: tuple[int, Game, tuple[int, ...]] | None = None
    for entry, before in zip(entries[1:], games, strict=False):
        match entry.event:
            case ev.DiceSetAside(positions=kept):
                pending = entry.version, before, kept
            case ev.DiceRolled() | ev.TurnRecorded() | ev.TurnBanked() if pending:
                version, game, kept = pending
                banked = isinstance(entry.event, ev.TurnBanked)
                yield _graded(version, game, Move(kept, "bank" if banked else "roll"), before)
                pending = None
            case ev.CarriedOver():
                yield _graded(entry.version, before, TAKE_CARRY, before)
            case ev.DiceRolled() if current_turn(before).carry:
                yield _graded(entry.version, before, FRESH_ROLL, before)
            case ev.TurnStarted():
                pending = None


def mistake_totals(
    decisions: Iterable[wire.ReviewDecision], seat: int
) -> tuple[wire.MistakeTotal, ...]:
    """Return a seat's mistakes by kind: the commonest first, and of those the costliest."""
    costs: defaultdict[str, list[float]] = defaultdict(list)
    for decision in decisions:
        if decision.seat == seat and decision.played.mistake:
            costs[decision.played.mistake].append(decision.cost)
    totals = [
        wire.MistakeTotal(kind, len(each), round(sum(each), 12)) for kind, each in costs.items()
    ]
    return tuple(sorted(totals, key=lambda total: (-total.count, -total.cost)))


def _graded(version: int, game: Game, move: Move, later: Game) -> wire.ReviewDecision:
    """Grade a move that began in `game`. `later` is the game just before it rolled or banked."""
    position = position_of(game)
    ranked_best = ranked_moves(position)[0]
    best = played = explain(position, ranked_best)
    cost = 0.0
    if later.players != game.players:
        # A rival resigned in the middle of the move, so price each half as things then stood.
        after_keeping = ranked_moves(after_set_aside(position, move))[0].win_probability
        second_half = cost_of(position_of(later), Move(None, move.then))
        cost = round(best.win_probability - after_keeping + second_half, 12)
    elif move != ranked_best.move():
        cost = cost_of(position, move)
    if cost or move != ranked_best.move():
        chance = round_chance(best.win_probability - cost)
        ranked = RankedMove(move.set_aside, move.then, chance, carry_over=move.carry_over)
        played = explain(position, ranked, best)
    return wire.ReviewDecision(
        version,
        position.seat,
        current_turn(game).number,
        position.roll or (),
        position.turn_points,
        played,
        best,
        cost,
        grade(cost),
        _position_view(position),
    )


def _position_view(position: Position) -> wire.ReviewPosition:
    """Return the position as a body for POST /v1/advice. It names a leader only to break a tie."""
    view = wire.from_attributes(position, wire.ReviewPosition)
    if len(possible_leaders(position)) == 1:
        view.leader = None
    return view
