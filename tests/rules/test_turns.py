import pytest

from greed.rules import events as ev
from greed.rules import refusals
from greed.rules.actions import Bank, Play, Roll, SetAside
from tests.support.table import RulesTable, faces, names


def test_a_bank_adds_the_turn_and_passes_the_dice():
    table = RulesTable()
    table.roll("$$$REe")
    table.roll("GRD", set_aside=(0, 1, 2))
    assert table.do(Play(0, Bank((0, 2)))) == [
        ev.DiceSetAside(0, (0, 2), faces("GD"), 150, 750),
        ev.TurnBanked(0, 750, 750),
        ev.TurnStarted(1, 2, None),
    ]


def test_a_greed_out_loses_the_turn_but_not_the_score():
    table = RulesTable()
    table.bank(500)
    table.bust()
    table.roll("$$$REe")
    assert table.roll("RRE", set_aside=(0, 1, 2))[2] == ev.GreededOut(0, 600)
    assert (table.game.players[0].score, table.seat) == (500, 1)


def test_all_six_aside_give_a_hot_roll_that_carries_the_points():
    table = RulesTable()
    assert not table.roll("$$$REe")[0].hot
    table.roll("GDD", set_aside=(0, 1, 2))
    table.do(Play(0, SetAside((0, 1, 2))))
    assert (table.game.turn.dice_left, table.game.turn.points) == (6, 850)
    assert table.roll("G$RREe")[0].hot
    table.do(Play(0, SetAside((0,))))
    assert [kept.points for kept in table.game.turn.kept] == [600, 250, 50]


def test_banking_instead_of_a_hot_roll_is_allowed():
    table = RulesTable()
    table.roll("$GREeD")
    assert table.do(Play(0, Bank((0, 1, 2, 3, 4, 5))))[1] == ev.TurnBanked(0, 1000, 1000)


def test_dice_of_different_rolls_never_combine():
    table = RulesTable()
    table.roll("RRR$Ee")
    assert "greeded_out" in names(table.roll("RR$", set_aside=(0, 1, 2)))


def test_a_player_may_keep_less_than_all_that_scores():
    table = RulesTable()
    table.roll("GGGREe")
    assert table.do(Play(0, SetAside((1,))))[0].points == 50


@pytest.mark.parametrize(
    ("before", "action", "refusal"),
    [
        ([], Play(0, Bank()), refusals.WrongPhase),
        ([], Play(0, SetAside((0,))), refusals.WrongPhase),
        ([], Play(0, Roll((0,))), refusals.WrongPhase),
        ([], Play(1, Roll()), refusals.NotYourTurn),
        ([], Play(0, Roll(nonce="é")), refusals.InvalidRequest),
        ([Play(0, Roll())], Play(0, Roll()), refusals.WrongPhase),
        ([Play(0, Roll())], Play(0, Bank()), refusals.WrongPhase),
        ([Play(0, Roll())], Play(0, SetAside(())), refusals.NotScoring),
        ([Play(0, Roll())], Play(0, SetAside((0, 2))), refusals.NotScoring),
        ([Play(0, Roll())], Play(0, SetAside((0, 0, 0))), refusals.InvalidRequest),
        ([Play(0, Roll())], Play(0, SetAside((6,))), refusals.InvalidRequest),
        ([Play(0, Roll())], Play(0, SetAside((-6,))), refusals.InvalidRequest),
        ([Play(0, Roll()), Play(0, SetAside((0,)))], Play(0, SetAside((1,))), refusals.WrongPhase),
    ],
)
def test_refusals(before, action, refusal):
    table = RulesTable()
    table.dice.next = faces("GDRREe")
    for earlier in before:
        table.do(earlier)
    with pytest.raises(refusal):
        table.do(action)


def test_the_latest_nonce_stays_in_effect_for_every_seat():
    table = RulesTable()
    table.dice.next = faces("$$RREe")
    rolls = [
        table.do(Play(n % 2, Roll(nonce=nonce)))[0] for n, nonce in enumerate([None, "a", None, ""])
    ]
    assert [roll.nonce for roll in rolls] == ["", "a", "a", ""]


def test_the_opening_score_binds_only_a_player_on_nothing():
    table = RulesTable(opening_score=500)
    table.bank(500)
    with pytest.raises(refusals.BankTooSmall, match="at least 500"):
        table.bank(400)
    table.roll("RRE", set_aside=(0, 1, 2))
    assert table.bank(50)[1] == ev.TurnBanked(0, 50, 550)


def test_the_minimum_bank_binds_every_turn():
    table = RulesTable(minimum_bank=500)
    table.bank(500)
    table.bust()
    with pytest.raises(refusals.BankTooSmall):
        table.bank(400)


@pytest.mark.parametrize("spare_dice", [True, False])
def test_spare_dice(spare_dice):
    table = RulesTable(spare_dice=spare_dice)
    table.roll("RRRRGD")
    everything = Play(0, SetAside((0, 1, 2, 3, 4, 5)))
    if spare_dice:
        assert table.do(everything)[0].points == 550
    else:
        with pytest.raises(refusals.NotScoring):
            table.do(everything)
