import pytest

from greed.rules import events as ev
from greed.rules import refusals
from greed.rules.actions import Bank, Expire, NewPlayer, Play, Resign, Roll, SetAside
from greed.rules.limits import IDLE_MS, MAX_EVENTS
from greed.rules.state import FinalRound
from tests.support.table import RulesTable, faces, humans, names


def outcome(table):
    return table.game.status, table.game.winner, table.game.reason


def test_exactly_the_target_opens_the_final_round_and_unbanked_points_do_not():
    table = RulesTable(3)
    table.bust()
    table.roll("RRRRRR")
    table.do(Play(1, SetAside((0, 1, 2, 3, 4, 5))))
    assert table.game.final_round is None
    assert names(table.do(Play(1, Bank()))) == [
        "turn_banked",
        "final_round_started",
        "turn_started",
    ]
    assert table.game.final_round == FinalRound(1, (2, 0))


def test_passing_the_target_in_the_final_round_does_not_extend_it():
    table = RulesTable(3, target=500)
    table.bank(500)
    table.bank(600)
    assert table.bust()[-1] == ev.GameFinished(
        1, (500, 600, 0), "highest_score", table.dice.reveal()
    )


def test_of_equal_totals_the_one_reached_first_wins():
    table = RulesTable(3, target=500)
    table.bust()
    table.bank(500)
    table.bank(600)
    table.bank(600)
    assert outcome(table) == ("finished", 2, "highest_score")


def test_at_nothing_the_earlier_seat_wins():
    table = RulesTable(3, target=500)
    table.bust()
    table.bank(500)
    table.do(Play(1, Resign()))
    table.bust()
    table.bust()
    assert outcome(table) == ("finished", 0, "highest_score")


@pytest.mark.parametrize("resigning", range(4))
@pytest.mark.parametrize("on_turn", range(4))
@pytest.mark.parametrize("phase", ["roll", "set_aside", "roll_or_bank"])
def test_any_seat_resigns_in_any_phase(resigning, on_turn, phase):
    table = RulesTable(4)
    for _ in range(on_turn):
        table.bust()
    if phase != "roll":
        table.roll("$$$REe")
    if phase == "roll_or_bank":
        table.do(Play(on_turn, SetAside((0, 1, 2))))
    turn = table.game.turn
    events = table.do(Play(resigning, Resign()))
    if resigning == on_turn:
        assert events == [
            ev.PlayerResigned(resigning, "resigned", 600 if phase == "roll_or_bank" else 0),
            ev.TurnStarted((on_turn + 1) % 4, turn.number + 1, None),
        ]
    else:
        assert events == [ev.PlayerResigned(resigning, "resigned", 0)]
        assert table.game.turn == turn
    with pytest.raises(refusals.AlreadyResigned):
        table.do(Play(resigning, Resign()))


def test_a_resigned_seat_is_passed_over():
    table = RulesTable(3)
    table.do(Play(1, Resign()))
    assert [table.bust()[-1].seat for _ in range(3)] == [2, 0, 2]


def test_the_last_player_wins_at_once_even_from_behind():
    table = RulesTable(target=500)
    table.bank(500)
    table.do(Play(0, Resign()))
    assert outcome(table) == ("finished", 1, "last_player")
    with pytest.raises(refusals.GameIsFinished):
        table.do(Play(1, Resign()))


def test_the_final_round_ends_when_its_last_seat_resigns():
    table = RulesTable(3, target=500)
    table.bank(500)
    table.bust()
    table.do(Play(2, Resign()))
    assert outcome(table) == ("finished", 0, "highest_score")


def test_a_turn_that_outlasts_the_clock_is_lost():
    table = RulesTable(turn_seconds=10)
    table.roll("$$$REe")
    table.now += 10_000
    table.do(Play(0, SetAside((0, 1, 2))))
    assert table.do(Expire()) == []
    table.now += 1
    with pytest.raises(refusals.NotYourTurn, match="Too late"):
        table.do(Play(0, Bank()))
    assert table.do(Expire()) == [ev.TurnTimedOut(0, 600), ev.TurnStarted(1, 2, table.now + 10_000)]


def test_three_lost_turns_resign_a_player_only_if_in_a_row():
    table = RulesTable(turn_seconds=10)
    for late in (True, True, False, True, True):
        table.now += 11_000 * late
        table.do(Expire()) if late else table.bust()
        table.bust()
    table.now += 11_000
    assert table.do(Expire())[1] == ev.PlayerResigned(0, "timed_out", 0)
    assert outcome(table) == ("finished", 1, "last_player")


def test_an_ai_has_no_clock():
    table = RulesTable([NewPlayer("ai", level="easy"), *humans(1)], turn_seconds=2)
    table.now += 2 * IDLE_MS
    assert table.game.turn.deadline is None
    assert table.do(Expire()) == []


@pytest.mark.parametrize("players", [humans(2), (*humans(1), NewPlayer("open"))])
def test_a_game_is_abandoned_after_thirty_idle_days(players):
    table = RulesTable(players)
    table.now += IDLE_MS
    assert table.do(Expire()) == []
    table.now += 1
    table.do(Expire())
    assert outcome(table) == ("finished", None, "abandoned")


@pytest.mark.parametrize("start", range(MAX_EVENTS - 20, MAX_EVENTS - 14))
def test_a_game_ends_before_it_outgrows_its_log(start):
    table = RulesTable()
    table.skip_to(start)
    while table.game.status == "playing":
        on_table = table.game.turn.roll
        table.roll("RRE", set_aside=(0, 1, 2)) if on_table else table.roll("$$$REe")
    assert outcome(table) == ("finished", None, "too_long")
    assert MAX_EVENTS - 5 < table.game.version <= MAX_EVENTS


def test_time_in_a_log_never_runs_backwards():
    table = RulesTable()
    table.now -= 5000
    table.dice.next = faces("$$$REe")
    table.do(Play(0, Roll()))
    assert table.log[-1].at == table.log[0].at
