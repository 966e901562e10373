"""Advice takes every position that a game can reach, and names what is wrong with any other."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from greed import Position, legal_moves
from greed.ai.advice import advise
from greed.ai.plans import plan_for, window_start
from greed.ai.position import action_for, position_of, scoreboard_of
from greed.rules.decide import decide
from greed.rules.dice import SecretDice
from greed.rules.faces import FACES
from greed.rules.house_rules import HouseRules
from greed.rules.refusals import InvalidRequest
from greed.rules.state import FinalRound
from tests.ai.games import random_game
from tests.support.scoring_tables import RICHEST, legal_tables

MAIN_PHASE = Position((1000, 2000, 2000), 0, dice_left=6)
FINAL = Position((5000, 5000, 2000, 0), 2, dice_left=6, final_round=FinalRound(0, (2, 3)))
MOST = 10_000_000


def assert_sound(position):
    advice = advise(position)
    chances = [move.win_probability for move in advice.moves]
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= chance <= 1 for chance in [*chances, *advice.win_probabilities])
    assert sum(advice.win_probabilities) == pytest.approx(1, abs=1e-9)
    assert not any(advice.win_probabilities[seat] for seat in position.resigned)
    assert {move.move() for move in advice.moves} == set(legal_moves(position))
    return advice


@pytest.mark.parametrize("first_seed", range(0, 120, 30))
def test_every_position_of_a_real_game_gets_advice_that_the_rules_accept(first_seed):
    dice = SecretDice.from_seed("any")
    for seed in range(first_seed, first_seed + 30):
        for game in random_game(seed)[0]:
            position = position_of(game)
            best = assert_sound(position).moves[0]
            decide(game, action_for(best.move(), position.seat), dice, game.updated_at)


@pytest.mark.parametrize(
    ("position", "field", "words"),
    [
        (replace(MAIN_PHASE, scores=(0,)), "scores", "2 to 8"),
        (replace(MAIN_PHASE, scores=(0,) * 9), "scores", "2 to 8"),
        (replace(MAIN_PHASE, scores=(0, 1025)), "scores.1", "steps of 50"),
        (replace(MAIN_PHASE, scores=(0, -50)), "scores.1", "Must be 0 to"),
        (replace(MAIN_PHASE, scores=(0, 5000)), "final_round", "seat 1 has reached"),
        (
            replace(MAIN_PHASE, scores=(0, 0, 5000), resigned=(2,)),
            "final_round",
            "seat 2 has reached",
        ),
        (replace(MAIN_PHASE, rules=HouseRules(20_050)), "rules.target", "500 to 20000"),
        (
            replace(MAIN_PHASE, rules=HouseRules(minimum_bank=75)),
            "rules.minimum_bank",
            "steps of 50",
        ),
        (replace(MAIN_PHASE, seat=3), "seat", "0 to 2"),
        (replace(MAIN_PHASE, resigned=(3,)), "resigned", "0 to 2"),
        (replace(MAIN_PHASE, resigned=(0,)), "resigned", "on turn"),
        (replace(MAIN_PHASE, resigned=(1, 1)), "resigned", "repeat"),
        (replace(MAIN_PHASE, resigned=(1, 2)), "resigned", "game is over"),
        (replace(MAIN_PHASE, dice_left=None), "roll", "exactly one"),
        (replace(MAIN_PHASE, roll=("g",) * 6), "dice_left", "exactly one"),
        (replace(MAIN_PHASE, dice_left=None, roll=()), "roll", "1 to 6"),
        (replace(MAIN_PHASE, dice_left=None, roll=("g",) * 7), "roll", "1 to 6"),
        (replace(MAIN_PHASE, dice_left=0), "dice_left", "1 to 6"),
        (replace(MAIN_PHASE, turn_points=125), "turn_points", "steps of 50"),
        (replace(MAIN_PHASE, turn_points=250), "turn_points", "score 250 and leave 6 dice"),
        (replace(MAIN_PHASE, turn_points=150, dice_left=5), "turn_points", "leave 5 dice"),
        (
            replace(MAIN_PHASE, dice_left=None, roll=("g",)),
            "turn_points",
            "score 0 and leave 1 die",
        ),
        (replace(MAIN_PHASE, leader=0), "leader", "seat 1 or 2"),
        (replace(MAIN_PHASE, leader=3), "leader", "0 to 2"),
        (replace(MAIN_PHASE, leader=1, resigned=(1,)), "leader", "resigned"),
        (replace(MAIN_PHASE, scores=(0, 0), leader=1), "leader", "seat 0"),
        (replace(FINAL, leader=1), "leader", "seat 0"),
        (replace(FINAL, final_round=FinalRound(4, (2,))), "final_round.opened_by", "0 to 3"),
        (replace(FINAL, final_round=FinalRound(3, (2,))), "final_round.opened_by", "not reached"),
        (replace(FINAL, seat=0), "final_round.opened_by", "no turn"),
        (replace(FINAL, final_round=FinalRound(0, (3,))), "final_round.seats_left", "[2, 3]"),
        (replace(FINAL, resigned=(3,)), "final_round.seats_left", "[2]"),
        (replace(FINAL, scores=(5000, 0, 0, 5000)), "scores.3", "before its last turn"),
    ],
)
def test_an_impossible_position_is_refused_by_name(position, field, words):
    with pytest.raises(InvalidRequest) as refusal:
        advise(position)
    assert refusal.value.field == field
    assert words in refusal.value.detail


def steps(least, most):
    return st.integers(least // 50, most // 50).map(lambda n: n * 50)


@st.composite
def possible_positions(draw):
    """Out to the limits of a request, where no real game will ever go."""
    rules = HouseRules(
        draw(steps(1050, 20_000)), draw(steps(0, 1000)), draw(steps(0, 1000)), draw(st.booleans())
    )
    rules = draw(st.sampled_from([rules, HouseRules(rules.target), HouseRules()]))
    short = st.just(0) | steps(rules.least_bank(0), rules.target - 50)
    past = steps(rules.target, 30_000) | steps(rules.target, MOST)
    scores = draw(st.lists(short, min_size=2, max_size=8))
    seat, final = draw(st.integers(1, len(scores) - 1)), None
    resigned = draw(st.sets(st.integers(0, len(scores) - 1), max_size=len(scores) - 2)) - {seat}
    if draw(st.booleans()):
        scores[:seat] = [draw(past), *(draw(short | past) for _ in range(seat - 1))]
        final = FinalRound(0, tuple(s for s in range(seat, len(scores)) if s not in resigned))
    roll = draw(st.none() | st.lists(st.sampled_from(FACES), min_size=1, max_size=6).map(tuple))
    dice_left = None if roll else draw(st.integers(1, 6))
    points = draw(steps(1000, 30_000) | steps(1000, MOST))
    return Position(tuple(scores), seat, points, roll, dice_left, rules, tuple(resigned), final)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(possible_positions())
def test_the_work_is_bounded_however_large_the_numbers(position):
    assert_sound(position)
    plan = plan_for(scoreboard_of(position), window_start(position.turn_points // 50))
    assert plan.banked.nbytes + plan.rolled.nbytes < 45_000


@settings(max_examples=25, deadline=None, derandomize=True)
@given(possible_positions(), st.just(RICHEST) | legal_tables())
def test_the_work_is_bounded_under_any_scoring(position, scoring):
    position = replace(position, rules=replace(position.rules, scoring=scoring))
    assert_sound(position)
    plan = plan_for(scoreboard_of(position), window_start(position.turn_points // 50))
    assert plan.banked.nbytes + plan.rolled.nbytes < 250_000


number = st.integers(0, 9) | steps(0, 6000) | st.integers(0, MOST)
seat_list = st.lists(st.integers(0, 9), max_size=9).map(tuple)
damage = {
    "scores": st.lists(number, max_size=9).map(tuple),
    "seat": number,
    "turn_points": number,
    "roll": st.none() | st.lists(st.sampled_from(FACES), max_size=7).map(tuple),
    "dice_left": st.none() | number,
    "rules": st.builds(HouseRules, number, number, number),
    "resigned": seat_list,
    "final_round": st.none() | st.builds(FinalRound, number, seat_list),
    "leader": number,
}


@settings(max_examples=250, deadline=None, derandomize=True)
@given(possible_positions(), st.sampled_from(list(damage)), st.data())
def test_anything_else_is_answered_or_refused(position, field, data):
    try:
        assert_sound(replace(position, **{field: data.draw(damage[field])}))
    except InvalidRequest as refusal:
        named = refusal.field
    else:
        named = field
    assert named.split(".")[0] in damage
