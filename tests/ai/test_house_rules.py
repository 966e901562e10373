"""The AI under forced rolls, a race to the target, penalties and carry-overs."""

from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from benchmarks.ai_advice import banks, rules_named
from greed import (
    Carry,
    FinalRound,
    HouseRules,
    Move,
    Position,
    SeededGame,
    advise,
    after_set_aside,
    legal_moves,
)
from greed.ai.levels import LEVELS
from greed.ai.optimal import chances, chances_after
from greed.ai.review import review
from greed.rules.faces import FACES
from tests.ai.games import ai_game
from tests.support.table import faces

HOT, RACE = HouseRules(roll_hot_dice=True), HouseRules(first_to_target=True)
PENALTY, CARRY = HouseRules(greed_out_penalty=500), HouseRules(carry_over=True)
TOGETHER = HouseRules(2000, 500, roll_hot_dice=True, greed_out_penalty=500, carry_over=True)
FRESH, TAKE = Move(None, "roll"), Move(None, "roll", carry_over=True)
LAST_TURN = FinalRound(1, (0,))


def by_move(position):
    return {move.move(): move.win_probability for move in advise(position).moves}


def offer(points, dice, scores=(1000, 2000), **more):
    return Position(scores, 0, dice_left=6, rules=CARRY, carry=Carry(points, dice), **more)


@pytest.mark.parametrize(
    ("preset", "first", "behind"),
    [("farkle_flat", 0.528851, 0.404658), ("farkle_doubling", 0.531826, 0.405781)],
)
def test_a_preset_is_exact_for_two_seats(preset, first, behind):
    for scores, chance in [((0, 0), first), ((3000, 4000), behind)]:
        advice = advise(Position(scores, 0, dice_left=6, rules=HouseRules.preset(preset)))
        assert advice.exact
        assert advice.win_probabilities[0] == pytest.approx(chance, abs=1e-5)


@pytest.mark.parametrize(
    ("rules", "solved", "error"),
    [
        (HOT, (0.547936, 0.188870, 0.856242), 0.001),
        (RACE, (0.551511, 0.164267, 0.902551), 0.005),
        (PENALTY, (0.54740, 0.19026, 0.85473), 0.01),
        (CARRY, (0.542421, 0.201817, 0.841229), 0.01),
    ],
)
def test_an_estimate_says_so_and_is_near_the_solution(rules, solved, error):
    for scores, chance in zip([(0, 0), (1000, 2500), (4000, 3000)], solved, strict=True):
        advice = advise(Position(scores, 0, dice_left=6, rules=rules))
        assert not advice.exact
        assert advice.win_probabilities[0] == pytest.approx(chance, abs=error)
    assert not advise(Position((0, 0, 0), 0, dice_left=6, rules=rules)).exact


@pytest.mark.parametrize(
    "position",
    [
        Position((1000, 500), 0, 450, dice_left=2, rules=TOGETHER, greed_outs=(2, 1)),
        Position((0, 1500, 700), 0, 1500, dice_left=1, rules=TOGETHER),
        Position((4000, 0, 0, 4500), 0, 3100, dice_left=3, rules=replace(HOT, carry_over=True)),
        Position((1500, 0, 0), 0, 450, dice_left=1, rules=replace(TOGETHER, first_to_target=True)),
    ],
)
def test_a_roll_is_worth_the_average_of_what_it_can_show(position):
    rolls = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=position.dice_left))
    shown = [chances(replace(position, roll=roll, dice_left=None)) for roll in rolls]
    average = np.average(shown, axis=0, weights=list(rolls.values()))
    assert chances_after(position, FRESH) == pytest.approx(average, abs=1e-6)
    assert average.sum() == pytest.approx(1)


@pytest.mark.parametrize("points", [1000, 3150, 50_000])
def test_a_forced_roll_risks_even_a_won_game(points):
    position = Position((4950, 5000), 0, points, dice_left=6, rules=HOT, final_round=LAST_TURN)
    assert by_move(position) == {FRESH: pytest.approx(1 - 1440 / 46656)}


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_keeps_fewer_dice_to_win_without_a_forced_roll(level):
    rules = replace(HOT, first_to_target=True)
    position = Position((4400, 0), 0, roll=faces("GGGDDD"), rules=rules)
    move = LEVELS[level](position)
    assert (move.then, len(move.set_aside)) in [("bank", 4), ("bank", 5)]
    assert by_move(position)[move] == 1


def test_only_the_third_greed_out_costs_the_penalty():
    def after_greeding_out(score, count):
        position = Position((score, 3000), 0, 500, ("r",), rules=PENALTY, greed_outs=(count, 0))
        return advise(position).win_probabilities

    def next_turn(score, count):
        position = Position((score, 3000), 1, dice_left=6, rules=PENALTY, greed_outs=(count, 0))
        return pytest.approx(advise(position).win_probabilities, abs=0.005)

    assert after_greeding_out(4000, 2) == next_turn(3500, 0)
    assert after_greeding_out(4000, 1) == next_turn(4000, 2)
    assert after_greeding_out(300, 2) == next_turn(0, 0)
    at_risk = Position((4000, 3000), 0, dice_left=6, rules=PENALTY, greed_outs=(2, 0))
    assert advise(at_risk).win_probabilities[0] == pytest.approx(0.83705, abs=0.01)


def test_a_penalty_can_cost_the_lead_in_the_final_round():
    position = Position(
        (3000, 2500, 5000),
        0,
        500,
        ("r",),
        rules=PENALTY,
        resigned=(2,),
        final_round=FinalRound(2, (0, 1)),
        greed_outs=(2, 0, 0),
    )
    assert advise(position).win_probabilities == (0, 1, 0)


@pytest.mark.parametrize("level", ["normal", "optimal"])
def test_a_level_is_more_careful_after_two_greed_outs(level):
    position = Position((2000, 2000), 0, 200, dice_left=3, rules=PENALTY)
    assert LEVELS[level](position).then == "roll"
    assert LEVELS[level](replace(position, greed_outs=(2, 0))).then == "bank"


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_good_offer_and_leaves_a_poor_one(level):
    assert [LEVELS[level](offer(*each)) for each in [(500, 3), (300, 2)]] == [TAKE, FRESH]


def test_a_bank_that_offers_five_dice_near_the_end_is_the_mistake():
    """In 500 play-outs of each move, banking won 25% and rolling 42%."""
    chance = by_move(Position((3100, 3700, 4050, 4650), 2, 900, dice_left=5, rules=CARRY))
    assert chance == {
        FRESH: pytest.approx(0.42, abs=0.03),
        Move(None, "bank"): pytest.approx(0.25, abs=0.03),
    }


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        ("carry_over", 2),
        ("carry_over", 5),
        ("first_to_target", 4),
        ("penalty+minimum_bank", 3),
        ("farkle+carry_over+first_to_target", 3),
    ],
)
def test_a_banks_chance_agrees_with_the_advice_one_step_later(rules, seats):
    gaps = [bank.gap for bank in banks(rules_named(rules), seats, games=4)]
    assert np.percentile(gaps, 95) < 0.01
    assert max(gaps) < 0.04


def test_under_new_scoring_a_trailing_player_may_stop_just_short_of_the_target():
    scores, rules = (4450, 4950), rules_named("straights")
    after_bank = by_move(Position((4450, 4500), 1, 450, dice_left=2, rules=rules))
    next_turn = advise(Position(scores, 0, dice_left=6, rules=rules)).win_probabilities
    assert after_bank[Move(None, "bank")] == pytest.approx(next_turn[1], abs=0.015)


def test_a_bank_is_worth_less_if_it_leaves_more_dice():
    banks = [
        by_move(Position((1000, 2000), 0, 1000, dice_left=dice, rules=CARRY))[Move(None, "bank")]
        for dice in range(1, 7)
    ]
    assert banks == sorted(banks, reverse=True)
    assert banks[0] - banks[-1] > 0.1


@pytest.mark.parametrize("points", [1000, 40_000])
def test_the_last_chaser_gets_any_lead_back_with_the_offer(points):
    """Both had 4000, so any scoring roll of the three dice overtakes."""
    bank = by_move(Position((4000, 4000), 0, points, dice_left=3, rules=CARRY))[Move(None, "bank")]
    chase = offer(points, 3, (4000, 4000 + points), final_round=LAST_TURN)
    assert by_move(chase)[TAKE] == pytest.approx(1 - 60 / 216)
    assert bank == pytest.approx(60 / 216)


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (replace(offer(500, 3), rules=HouseRules()), "carry: .* `carry_over`"),
        (replace(offer(500, 3), turn_points=1000), "carry: An offer ends"),
        (offer(0, 6), "carry.points: Must be at least 50"),
        (offer(50, 1), "carry.points: No set-asides"),
        (offer(500, 7), "carry.dice_left: Must be 1 to 6"),
        (replace(offer(1000, 6, (0, 1000)), rules=TOGETHER), "carry.dice_left: No bank"),
        (replace(offer(500, 3), greed_outs=(1, 0)), "greed_outs: .* `greed_out_penalty`"),
        (replace(offer(500, 3), greed_outs=(0,)), "greed_outs: .* each seat"),
        (Position((0, 0), 0, dice_left=6, rules=PENALTY, greed_outs=(3, 0)), "0 to 2"),
        (Position((0, 5000), 0, dice_left=6, rules=RACE), "scores.1: .* has won"),
        (Position((0, 5000), 0, dice_left=6, rules=RACE, final_round=LAST_TURN), "no final round"),
    ],
)
def test_an_impossible_position_is_refused(position, words):
    with pytest.raises(ValueError, match=words):
        advise(position)


def test_a_start_or_a_penalty_can_leave_any_total_and_any_leader():
    assert advise(Position((100, 0), 0, dice_left=6, rules=HouseRules(opening_score=500))).moves
    assert advise(Position((0, 0), 0, dice_left=6, rules=PENALTY, leader=1)).moves


def test_a_seeded_game_stops_at_an_offer():
    game = SeededGame("greed", rules=CARRY)
    with pytest.raises(ValueError, match="only while it is on offer"):
        after_set_aside(game.position, TAKE)
    game.play(Move((0, 3, 4), "bank"))
    assert (game.position.carry, legal_moves(game.position)) == (Carry(200, 3), [FRESH, TAKE])
    with pytest.raises(ValueError, match="has to be rolled"):
        game.play(replace(TAKE, then="bank"))
    game.play(TAKE)
    assert (game.position.turn_points, len(game.position.roll)) == (200, 3)


@pytest.mark.parametrize("rules", [TOGETHER, replace(TOGETHER, first_to_target=True)])
def test_the_levels_finish_a_game_in_which_optimal_makes_no_mistake(rules):
    match = ai_game(list(LEVELS), rules)
    assert match.game.winner is not None
    assert review(match.log).players[-1].mistakes == pytest.approx(0, abs=1e-9)
