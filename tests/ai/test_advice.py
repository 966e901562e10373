"""Figures given to six or four places were worked out independently of this solver."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import pytest

from greed import Move, Position, legal_moves
from greed.ai.advice import advise
from greed.ai.between_turns import final_round, main_phase
from greed.ai.optimal import chances_after, chances_if_bust
from greed.ai.plans import clear_turn_caches
from greed.ai.tables import Variant, shipped
from greed.ai.tables.four_seats import four_seats
from greed.rules.faces import FACES
from greed.rules.house_rules import HouseRules
from greed.rules.state import FinalRound

REACHES_500, REACHES_1000 = 0.495876, 0.200720


def start(*scores, seat=0, **more):
    return Position(scores, seat, dice_left=6, **more)


def by_move(position):
    return {(m.set_aside, m.then): m.win_probability for m in advise(position).moves}


@pytest.mark.parametrize(
    ("position", "chance"),
    [
        (start(0, 0), 0.547917),
        (start(0, 0, rules=HouseRules(spare_dice=False)), 0.548334),
        (start(1000, 2500), 0.189004),
        (start(3000, 4000, seat=1), 0.856002),
        (start(4900, 4900), 0.561620),
        (start(16_000, 17_500, rules=HouseRules(20_000)), 0.189004),
        (start(400, 400, rules=HouseRules(500)), 0.561620),
        (start(1000, 4950, 2500, 0, resigned=(1, 3)), 0.189004),
        (start(4550, 5000, final_round=FinalRound(1, (0,))), REACHES_500),
        (start(4050, 5000, final_round=FinalRound(1, (0,))), REACHES_1000),
    ],
)
def test_two_players(position, chance):
    advice = advise(position)
    assert advice.exact
    assert advice.win_probabilities[position.seat] == pytest.approx(chance, abs=1e-6)


@pytest.mark.parametrize(
    ("score", "chances"), [(3500, (0.4065, 0.3236, 0.2699)), (4900, (0.3961, 0.3225, 0.2814))]
)
def test_three_players(score, chances):
    advice = advise(start(score, score, score, seat=1))
    assert advice.exact
    assert advice.win_probabilities == pytest.approx(np.roll(chances, 1), abs=2e-4)


@pytest.mark.parametrize(
    ("position", "chances"),
    [
        (start(0, 0, 0, 0), (0.29565, 0.26127, 0.23314, 0.20994)),
        (start(1000, 2000, 3000, 4000), (0.01433, 0.05878, 0.22345, 0.70345)),
        (start(3500, 3500, 3500, 3500), (0.31731, 0.26249, 0.22388, 0.19632)),
        (start(4900, 4900, 4900, 4900), (0.30712, 0.25861, 0.22680, 0.20748)),
        (start(400, 400, 400, 400, rules=HouseRules(500)), (0.30712, 0.25861, 0.22680, 0.20748)),
        (start(4750, 3800, 3950, 4800), (0.44584, 0.08784, 0.10565, 0.36068)),
        (
            start(4800, 0, 4750, 3800, 3950, seat=2, resigned=(1,)),
            (0.36068, 0, 0.44584, 0.08784, 0.10565),
        ),
        (
            start(5100, 4800, 4500, 4000, seat=1, final_round=FinalRound(0, (1, 2, 3))),
            (0.12638, 0.50866, 0.26179, 0.10317),
        ),
    ],
)
def test_four_players(position, chances):
    advice = advise(position)
    assert advice.exact
    assert advice.win_probabilities == pytest.approx(chances, abs=1e-3)


def test_a_bank_that_opens_the_final_round_is_chased_by_three():
    position = Position((4800, 4800, 4500, 4000), 0, 300, dice_left=3)
    assert chances_after(position, Move(None, "bank")) == pytest.approx(
        (0.12638, 0.50866, 0.26179, 0.10317), abs=5e-4
    )


def test_a_fourth_player_far_behind_leaves_the_three_seat_chances():
    three = advise(start(4500, 4700, 4600)).win_probabilities
    assert advise(start(4500, 4700, 4600, 0)).win_probabilities == pytest.approx(
        (*three, 0), abs=1e-3
    )


def test_a_four_seat_turn_worked_out_afresh_gives_back_the_table():
    for scores in np.random.default_rng(0).integers(0, 100, (60, 4)):
        advice = advise(start(*(scores * 50).tolist()))
        [stored] = four_seats().main_phase.chances(99 - scores)
        assert advice.win_probabilities == pytest.approx(stored, abs=1e-3)


@pytest.mark.parametrize("scores", [*permutations((3000, 3300, 3900)), (3000, 3000, 3000)])
@pytest.mark.parametrize("tie_goes_to", [min, max])
def test_three_all_still_to_play_in_the_final_round(scores, tie_goes_to):
    """After any turn of the first, the chances are those of the next turn worked out in full."""
    leader = tie_goes_to(seat for seat in range(3) if scores[seat] == max(scores))
    first = start(*scores, 5000, resigned=(3,), final_round=FinalRound(3, (0, 1, 2)), leader=leader)
    assert advise(first).exact
    for points in 0, 300, 900, 950:
        total = scores[0] + points
        second = replace(
            first,
            scores=(total, *first.scores[1:]),
            seat=1,
            final_round=FinalRound(3, (1, 2)),
            leader=0 if total > max(scores) else leader,
        )
        if points:
            ended = chances_after(replace(first, turn_points=points), Move(None, "bank"))
        else:
            ended = chances_if_bust(first)
        assert ended == pytest.approx(advise(second).win_probabilities, abs=1e-6)


@pytest.mark.parametrize(
    ("other", "bank", "roll_two", "roll_four"),
    [
        (3000, 0.977431, 0.966363, 0.977229),
        (4500, 0.627891, 0.660481, 0.709887),
        (4800, 0.231924, 0.554884, 0.574577),
    ],
)
def test_the_deliberate_bust(other, bank, roll_two, roll_four):
    for dice, roll in (2, roll_two), (4, roll_four):
        assert by_move(Position((4900, other), 0, 200, dice_left=dice)) == pytest.approx(
            {(None, "bank"): bank, (None, "roll"): roll}, abs=1e-6
        )


def test_fewer_points_can_be_better():
    best, second, *_ = advise(Position((4000, 4800), 0, 900, ("g", "r", "d"))).moves
    assert (best.move(), second.move()) == (Move((0,), "bank"), Move((0, 2), "roll"))
    assert best.win_probability == pytest.approx(0.517977, abs=1e-6)
    assert second.win_probability == pytest.approx(0.307864, abs=1e-6)


@pytest.mark.parametrize(
    ("variant", "tolerance"),
    [
        (Variant(2), 1e-6),
        (Variant(2, False), 1e-6),
        (Variant(2, True, 750), 1e-6),
        (Variant(3), 1e-3),
    ],
)
def test_a_turn_worked_out_afresh_gives_back_the_table(variant, tolerance):
    table = shipped(variant)
    size = len(table.odds)
    rules = HouseRules(size * 50, 0, variant.minimum_bank, variant.spare_dice)
    for scores in np.random.default_rng(0).integers(15, size, (60, variant.seats)):
        scores[scores < 20] = 0
        advice = advise(start(*(scores * 50).tolist(), rules=rules))
        stored = table.chances(tuple(size - 1 - scores))
        assert advice.win_probabilities == pytest.approx(stored, abs=tolerance)


@pytest.mark.parametrize(
    "scores", [(4000, 4500), (1000, 2000, 0), (0, 4900, 3000, 50), (4500, 0, 4900, 4700, 3000)]
)
@pytest.mark.parametrize("points", [450, 3150, 9000])
def test_the_chances_before_a_roll_are_the_mean_of_those_after_it(scores, points):
    before = Position(scores, 0, points, dice_left=3)
    after = [
        advise(replace(before, roll=roll, dice_left=None)).win_probabilities
        for roll in product(FACES, repeat=3)
    ]
    assert chances_after(before, Move(None, "roll")) == pytest.approx(np.mean(after, 0), abs=1e-9)


def test_a_greed_out_has_no_moves_and_the_chances_of_the_next_turn():
    advice = advise(Position((2500, 1000), 0, 400, ("r", "dollar")))
    assert advice.moves == ()
    assert advice.win_probabilities == pytest.approx((1 - 0.189004, 0.189004), abs=1e-6)


@pytest.mark.parametrize(
    ("position", "exact"),
    [
        (start(0, 0, rules=HouseRules(20_000, 50, 50)), True),
        (start(0, 0, rules=HouseRules(opening_score=500)), False),
        (start(0, 0, rules=HouseRules(minimum_bank=500)), False),
        (start(0, 0, 0, rules=HouseRules(2000)), True),
        (start(0, 0, 0, rules=HouseRules(spare_dice=False)), False),
        (start(0, 50, 50, rules=HouseRules(5050)), False),
        (start(50, 50, 50, rules=HouseRules(5050)), True),
        (start(0, 0, 0, 0), True),
        (start(0, 0, 0, 0, rules=HouseRules(5050)), False),
        (start(0, 0, 0, 0, rules=HouseRules(spare_dice=False)), False),
        (start(0, 0, 0, 0, rules=HouseRules(minimum_bank=500)), False),
        (start(0, 0, 0, 0, 0), False),
        (start(0, 0, 0, 0, 5000, resigned=(4,), final_round=FinalRound(4, (0, 1, 2, 3))), False),
        (start(0, 0, 0, 0, resigned=(2,)), True),
        (start(0, 0, 0, 5000, resigned=(3,), final_round=FinalRound(3, (0, 1, 2))), True),
    ],
)
def test_estimates_are_marked(position, exact):
    assert advise(position).exact is exact


def test_when_the_opener_has_resigned_a_tie_goes_to_the_leader():
    tied = Position(
        (3000, 3000, 5000), 1, 400, ("r", "r"), resigned=(2,), final_round=FinalRound(2, (1,))
    )
    assert advise(replace(tied, leader=0)).win_probabilities == (1, 0, 0)
    assert advise(replace(tied, leader=1)).win_probabilities == (0, 1, 0)


@pytest.mark.parametrize(("points", "chance"), [(450, 0), (500, 0), (950, 1 - REACHES_500)])
def test_a_leader_who_is_yet_to_play_must_be_overtaken(points, chance):
    final = FinalRound(2, (0, 1))
    position = Position(
        (3000, 3500, 5000), 0, points, dice_left=3, resigned=(2,), final_round=final
    )
    assert by_move(position)[None, "bank"] == pytest.approx(chance, abs=1e-6)


def test_a_hopeless_chase_is_still_not_conceded():
    position = Position((0, 10_000_000), 0, 300, dice_left=3, final_round=FinalRound(1, (0,)))
    assert [(m.then, m.win_probability) for m in advise(position).moves] == [
        ("roll", 0),
        ("bank", 0),
    ]


def test_a_player_who_has_yet_to_open_is_further_behind():
    plain = advise(start(0, 1000)).win_probabilities[0]
    opening = advise(start(0, 1000, rules=HouseRules(opening_score=1000))).win_probabilities[0]
    assert 0.02 < plain - opening < 0.08


def test_the_method_for_many_seats_is_close_to_the_three_seat_table():
    rules, rng = HouseRules(), np.random.default_rng(0)
    scores = rng.integers(0, 100, (20_000, 3))
    error = abs(main_phase.from_pairs(scores, rules) - main_phase.for_three(scores, rules))
    assert error.mean() < 0.005
    assert error.max() < 0.03
    to_beat = np.arange(100, 140)
    for chasers in rng.integers(60, 100, (50, 2)).tolist():
        assert final_round.any_chasers(to_beat, chasers, None, rules) == pytest.approx(
            final_round.two_chasers(to_beat, *chasers), abs=0.03
        )


def test_the_estimate_from_triples_is_close_to_the_four_seat_table():
    scores = np.random.default_rng(0).integers(0, 100, (200, 4))
    error = abs(
        main_phase.from_triples(scores, HouseRules())
        - four_seats().main_phase.chances(99 - scores.T)
    )
    assert error.mean() < 3e-4
    assert error.max() < 0.01


@pytest.mark.parametrize("seats", [5, 8])
def test_a_turn_of_many_seats_worked_out_afresh_gives_back_the_estimate(seats):
    scores = np.random.default_rng(0).integers(0, 100, (20, seats))
    afresh = [advise(start(*row)).win_probabilities for row in (scores * 50).tolist()]
    assert abs(main_phase.from_triples(scores, HouseRules()) - afresh).mean() < 5e-4


def test_threads_get_the_same_advice():
    positions = [start(50 * n, 500, *[0] * (n % 3)) for n in range(12)] * 8
    alone = [advise(position) for position in positions]
    clear_turn_caches()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(advise, positions)) == alone


def test_every_legal_move_is_ranked_once():
    position = Position((0, 0), 0, roll=("g", "d", "g", "d", "g", "d"))
    ranked = [move.move() for move in advise(position).moves]
    assert len(ranked) == 30
    assert set(ranked) == set(legal_moves(position))
