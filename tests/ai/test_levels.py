import pytest

from greed import Move, Position
from greed.ai.levels import DEFAULT_LEVEL, LEVELS, next_action
from greed.rules.actions import Create, NewPlayer, Play, Roll, SetAside
from greed.rules.house_rules import HouseRules
from greed.rules.scoring import options
from greed.rules.state import FinalRound
from tests.ai.games import Match, ai_game

HARSHEST = HouseRules(20_000, 1000, 1000, spare_dice=False)


def test_optimal_is_the_default():
    assert (list(LEVELS), DEFAULT_LEVEL) == (["easy", "normal", "optimal"], "optimal")


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seats", [2, 3, 4, 8])
@pytest.mark.parametrize("rules", [HouseRules(), HouseRules(500, 1000, 350)])
def test_a_table_of_one_level_plays_to_a_winner(level, seats, rules):
    assert ai_game([level] * seats, rules).game.reason == "highest_score"


def test_the_longest_kind_of_game_ends_within_the_limit():
    assert ai_game([*LEVELS, *LEVELS, "easy", "normal"], HARSHEST).game.reason == "highest_score"


@pytest.mark.parametrize("level", LEVELS)
def test_a_turn_can_be_taken_up_after_a_set_aside(level):
    match = Match(Create((NewPlayer("ai", level=level),) * 2))
    match.do(Play(0, Roll()))
    match.do(Play(0, SetAside(options(match.game.turn.roll)[0].positions)))
    action = next_action(match.game)
    match.do(action)
    assert action.move.set_aside is None


def test_easy_banks_where_normal_rolls_on():
    position = Position((0, 0), 0, roll=("d", "r", "d", "e_blue", "r", "dollar"))
    assert LEVELS["easy"](position) == Move((0, 2), "bank")
    assert LEVELS["normal"](position) == Move((0, 2), "roll")


@pytest.mark.parametrize("level", ["normal", "optimal"])
@pytest.mark.parametrize(("other", "then"), [(3000, "bank"), (4800, "roll")])
def test_a_thin_lead_is_not_banked(level, other, then):
    assert LEVELS[level](Position((4900, other), 0, 350, dice_left=2)).then == then


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(("points", "then"), [(950, "roll"), (1000, "roll"), (1050, "bank")])
def test_the_last_chaser_rolls_until_ahead(level, points, then):
    position = Position((5000, 4000), 1, points, dice_left=1, final_round=FinalRound(0, (1,)))
    assert LEVELS[level](position).then == then
