"""The facts that advice and reviews give for each move."""

from itertools import product

import msgspec
import pytest

from greed import FinalRound, HouseRules, Position, advise
from greed.ai.coach.facts import explained_advice
from greed.ai.review import review
from greed.api.schemas.advice import PositionSchema
from greed.rules.faces import FACES
from greed.rules.scoring import options
from greed.rules.state import Carry
from tests.ai.games import ai_game, random_game

ROLL = ("d", "g", "r", "r", "dollar", "e_blue")


def explained(position, set_aside, then):
    moves = explained_advice(position).moves
    return next(move for move in moves if (move.set_aside, move.then) == (set_aside, then))


@pytest.mark.parametrize("preset", ["greed", "farkle"])
def test_the_chance_of_greeding_out_is_the_share_of_rolls_that_score_nothing(preset):
    rules = HouseRules.preset(preset)
    move = explained(Position((500, 500), 0, 1000, ROLL, rules=rules), (0, 1), "roll")
    blanks = sum(not options(roll, rules.scorer) for roll in product(FACES, repeat=4))
    assert (move.points_at_stake, move.dice_left) == (1150, 4)
    assert move.greed_out_chance == pytest.approx(blanks / 6**4)


def test_the_chance_of_being_overtaken_is_given_only_if_a_bank_opens_the_final_round():
    position = Position((4850, 4800), 0, 0, ROLL)
    chase = advise(Position((5000, 4800), 1, dice_left=6, final_round=FinalRound(0, (1,))))
    for then in "bank", "roll":
        overtaken = explained(position, (0, 1), then).overtaken_chance
        assert overtaken == pytest.approx(chase.win_probabilities[1], abs=1e-6)
        assert explained(position, (0,), then).overtaken_chance is None


@pytest.mark.parametrize(("score", "loses"), [(1250, True), (2100, True), (2150, False)])
def test_a_last_bank_loses_for_certain_unless_it_takes_the_lead(score, loses):
    last_turn = {"rules": HouseRules(2250), "final_round": FinalRound(0, (1,))}
    position = Position((2250, score), 1, 0, ROLL, **last_turn)
    assert explained(position, (0, 1), "bank").loses_for_certain is loses
    assert not explained(position, (0, 1), "roll").loses_for_certain


@pytest.mark.parametrize(
    ("position", "set_aside", "then", "kind"),
    [
        (Position((0, 0), 0, 0, ROLL), (0,), "roll", None),
        (Position((0, 0), 0, 0, ROLL), (0, 1), "bank", "banked_too_early"),
        (Position((0, 0), 0, 0, ROLL), (0, 1), "roll", "kept_too_many"),
        (Position((0, 0), 0, 0, ROLL), (1,), "roll", "kept_wrong_dice"),
        (Position((0, 0), 0, 1000, ("d", "g", "r")), (0, 1), "roll", "rolled_too_long"),
        (Position((0, 0), 0, 1000, ("d", "g", "r")), (0,), "bank", "kept_too_few"),
        (Position((4850, 4900), 0, 0, ROLL), (0, 1), "bank", "opened_final_round_too_early"),
        (
            Position((5000, 0), 1, 0, ROLL, final_round=FinalRound(0, (1,))),
            (0,),
            "bank",
            "banked_a_loss",
        ),
    ],
)
def test_kinds_of_mistake(position, set_aside, then, kind):
    assert explained(position, set_aside, then).mistake == kind


def test_a_decisions_position_gets_the_same_advice_again():
    fields_seen = set()
    for seed in range(25):
        games, log = random_game(seed)
        for decision in review(log).decisions:
            body = PositionSchema().load(
                msgspec.json.decode(msgspec.json.encode(decision.position))
            )
            position = msgspec.convert(body | {"rules": games[0].rules}, Position)
            assert explained_advice(position).moves[0] == decision.best
            fields_seen |= body.keys()
    assert {"resigned", "final_round", "leader"} <= fields_seen


def test_a_players_mistakes_are_added_up_by_kind_with_the_commonest_first():
    made = review(ai_game(["easy", "optimal"], HouseRules()).log)
    easy, optimal = made.players
    assert optimal.mistake_kinds == ()
    assert easy.mistake_kinds[0].kind == "banked_too_early"
    assert sum(total.cost for total in easy.mistake_kinds) == pytest.approx(easy.mistakes)
    assert sum(total.count for total in easy.mistake_kinds) == sum(
        decision.grade != "best" for decision in made.decisions
    )


def test_the_answer_to_a_carry_over_is_a_graded_decision():
    rules = HouseRules(carry_over=True)
    made = review(ai_game(["easy", "optimal"], rules).log)
    offers = [decision for decision in made.decisions if decision.position.carry]
    assert {decision.played.carry_over for decision in offers} == {True, False}
    easy = made.players[0]
    assert sum(total.cost for total in easy.mistake_kinds) == pytest.approx(easy.mistakes)
    for offer, kind in (Carry(2000, 5), "passed_carry_over"), (Carry(300, 1), "took_carry_over"):
        position = Position((0, 2000), 0, dice_left=6, rules=rules, carry=offer)
        assert explained_advice(position).moves[1].mistake == kind
