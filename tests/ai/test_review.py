import json
from itertools import accumulate, pairwise

import msgspec
import numpy as np
import pytest

from greed import Move
from greed.ai.advice import advise
from greed.ai.coach.decisions import grade
from greed.ai.levels import next_action
from greed.ai.optimal import chances_after
from greed.ai.position import position_of
from greed.ai.review import review
from greed.rules import events as ev
from greed.rules.actions import Bank, Create, Expire, Join, NewPlayer, Play, Resign, Roll, SetAside
from greed.rules.evolve import evolve
from greed.rules.house_rules import HouseRules
from greed.rules.limits import MAX_EVENTS
from tests.ai.games import Match, ai_game, humans, random_game

FIRST_PLAYER = 0.547917


def checked_review(log):
    made = review(log)
    assert [moment.version for moment in made.timeline] == [entry.version for entry in log]
    winner = log[-1].event.winner
    for player in made.players:
        assert player.result == (player.seat == winner)
        assert player.start + player.luck + player.decisions == pytest.approx(
            player.result, abs=1e-8
        )
        assert player.decisions == player.gifts - player.mistakes
        costs = [decision.cost for decision in made.decisions if decision.seat == player.seat]
        assert player.mistakes >= sum(costs) - 1e-9 >= -1e-9
    assert made.timeline[0].win_probabilities == pytest.approx([p.start for p in made.players])
    assert made.timeline[-1].win_probabilities == tuple(p.result for p in made.players)
    for moment in made.timeline[:-1]:
        assert sum(moment.win_probabilities) == pytest.approx(1)
    return made


def first_roll(**table):
    """The seed throws g r r g d e_blue."""
    match = Match(Create(humans(table.pop("seats", 2)), **table))
    match.do(Play(0, Roll()))
    return match


def test_start_luck_and_decisions_add_up_whatever_happens():
    seen = set()
    for seed in range(80):
        log = random_game(seed)[1]
        made = checked_review(log)
        seen |= {type(entry.event) for entry in log}
        if made.exact:
            # Drift is the one part of luck that is not the dice, so it must not hide anything.
            most = 1e-6 if len(made.players) == 2 else 2e-3
            assert max(abs(player.drift) for player in made.players) < most
    assert {ev.PlayerResigned, ev.TurnTimedOut, ev.FinalRoundStarted} <= seen


def test_luck_is_each_roll_less_the_average_roll():
    log = ai_game(["easy", "normal"], HouseRules()).log
    luck = np.zeros(2)
    for before, after in pairwise(accumulate(log[1:], evolve, initial=evolve(None, log[0]))):
        if after.rolls > before.rolls:
            luck += advise(position_of(after)).win_probabilities
            luck -= chances_after(position_of(before), Move(None, "roll"))
    first, second = checked_review(log).players
    assert [first.luck, second.luck] == pytest.approx(luck, abs=1e-6)
    assert first.gifts == pytest.approx(second.mistakes)
    assert second.mistakes > 0


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_perfect_play_is_all_luck(seats):
    made = checked_review(ai_game(["optimal"] * seats, HouseRules()).log)
    assert made.exact == (seats < 5)
    assert {decision.grade for decision in made.decisions} == {"best"}
    assert all(decision.played == decision.best for decision in made.decisions)
    assert [player.decisions for player in made.players] == pytest.approx([0] * seats, abs=1e-9)


def test_a_decision_is_graded_against_the_advice():
    match = first_roll()
    best, *others = advise(position_of(match.game)).moves
    played = next(move for move in others if (move.set_aside, move.then) == ((0,), "bank"))
    match.do(Play(0, Bank((3,))))
    match.do(Play(1, Resign()))
    made = json.loads(msgspec.json.encode(checked_review(match.log)))

    assert " ".join(made) == "game_id version exact timeline decisions players"
    assert " ".join(made["timeline"][0]) == "version win_probabilities"
    assert (
        " ".join(made["players"][0])
        == "seat start luck decisions mistakes gifts result drift mistake_kinds"
    )
    cost = best.win_probability - played.win_probability
    assert made["decisions"] == [
        {
            "version": 5,
            "seat": 0,
            "turn": 1,
            "roll": ["g", "r", "r", "g", "d", "e_blue"],
            "turn_points": 0,
            "played": {
                "set_aside": [3],
                "then": "bank",
                "win_probability": pytest.approx(played.win_probability),
                "points_at_stake": 50,
                "dice_left": 5,
                "greed_out_chance": pytest.approx(600 / 6**5),
                "mistake": "banked_too_early",
            },
            "best": made["decisions"][0]["best"]
            | {
                "set_aside": list(best.set_aside),
                "then": best.then,
                "win_probability": best.win_probability,
            },
            "cost": pytest.approx(cost),
            "grade": grade(cost),
            "position": {
                "scores": [0, 0],
                "seat": 0,
                "turn_points": 0,
                "roll": ["g", "r", "r", "g", "d", "e_blue"],
            },
        }
    ]
    first, second = made["players"]
    assert first["luck"] == pytest.approx(best.win_probability - FIRST_PLAYER, abs=1e-6)
    assert first["mistakes"] == second["gifts"] == pytest.approx(cost)
    assert second["mistakes"] == first["gifts"] == pytest.approx(1 - played.win_probability)


def test_grades():
    costs = [0, 1e-6, 0.001, 0.01, 0.03, 0.051]
    assert " ".join(map(grade, costs)) == "best best good inaccuracy mistake blunder"


def test_a_timeout_costs_the_turn_and_three_cost_the_game():
    match = Match(Create(humans(2), turn_seconds=10))
    while match.game.turn:
        match.do(Expire())
    made = checked_review(match.log)
    assert made.timeline[3].win_probabilities[0] == pytest.approx(1 - FIRST_PLAYER, abs=1e-6)
    assert [player.luck for player in made.players] == pytest.approx([0, 0], abs=1e-6)


def test_a_resignation_in_the_middle_of_anothers_decision():
    match = first_roll(seats=3)
    match.do(Play(0, SetAside((0,))))
    match.do(Play(2, Resign()))
    match.do(Play(0, Bank()))
    match.do(Play(1, Resign()))
    made = checked_review(match.log)
    (decision,) = made.decisions
    assert made.players[0].mistakes == pytest.approx(decision.cost)
    assert decision.cost > 0


def test_an_abandoned_game_is_the_mistake_of_the_seat_on_turn():
    match = first_roll()
    match.do(Play(0, SetAside((0,))))
    match.do(Expire())
    made = checked_review(match.log)
    idle, waiting = made.players
    assert made.decisions == ()
    assert idle.mistakes == pytest.approx(idle.start + idle.luck)
    assert (waiting.mistakes, idle.gifts) == (0, 0)


def test_a_game_that_never_started():
    match = Match(Create((*humans(1), NewPlayer("open"), NewPlayer("open"))))
    for action in Join("Ada"), Play(0, Resign()), Expire():
        match.do(action)
    for player in checked_review(match.log).players:
        assert (player.luck, player.mistakes, player.gifts) == (0, 0, -player.start)


def test_a_game_that_ran_too_long():
    match = Match(Create((NewPlayer("ai", level="optimal"),) * 2))
    match.game = match.game._replace(version=MAX_EVENTS - 45)
    while match.game.turn:
        match.do(next_action(match.game))
    assert match.game.reason == "too_long"
    assert [player.mistakes for player in checked_review(match.log).players] == [0, 0]


def test_an_unfinished_game_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review(first_roll().log)
