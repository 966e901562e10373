"""The house rules that change how a turn or a game goes, and the logs that break them."""

from dataclasses import replace

import pytest

from greed.ai.review import review
from greed.games.views import game_view
from greed.rules import events as ev
from greed.rules.actions import Bank, Expire, NewPlayer, Play, Record, Resign, Roll, SetAside
from greed.rules.audit import audit
from greed.rules.limits import MAX_EVENTS
from greed.rules.refusals import InvalidLog, InvalidRequest, MustRoll, WrongPhase
from greed.rules.state import Carry, Start
from greed.wire import to_json
from tests.support.table import RulesTable, humans, names

ALL_SIX = (0, 1, 2, 3, 4, 5)


def record(table, *turns):
    """Record these turns, and return the events of the last."""
    return [table.do(Play(table.seat, Record(points))) for points in turns][-1]


def test_hot_dice_must_be_rolled_again():
    table = RulesTable(roll_hot_dice=True)
    table.roll("GGGDDD")
    options = to_json(game_view(table.game))["turn"]["options"]
    assert [option["faces"] for option in options if not option["can_bank"]] == [
        ["g", "g", "g", "d", "d", "d"]
    ]
    table.do(Play(0, SetAside(ALL_SIX)))
    assert not to_json(game_view(table.game))["turn"]["can_bank"]
    with pytest.raises(MustRoll):
        table.do(Play(0, Bank()))
    table.roll("D$RREe")
    assert table.do(Play(0, Bank((0,))))[1] == ev.TurnBanked(0, 900, 900)


def test_the_first_bank_to_reach_the_target_wins():
    table = RulesTable(3, target=500, first_to_target=True)
    table.bank(400)
    assert names(table.bank(500)) == ["dice_set_aside", "turn_banked", "game_finished"]
    assert (table.game.winner, table.game.reason) == (1, "reached_target")


@pytest.mark.parametrize(("total", "paid"), [(800, 500), (300, 300), (0, 0)])
def test_the_third_greed_out_in_a_row_pays_the_penalty_down_to_zero(total, paid):
    table = RulesTable(real_dice=True, start=Start((total, 0), 0), greed_out_penalty=500)
    record(table, 0, 50, 0, 50)
    assert [player["greed_outs"] for player in to_json(game_view(table.game))["players"]] == [2, 0]
    assert table.bust()[1:3] == [ev.GreededOut(0, 0), ev.PenaltyPaid(0, paid, total - paid)]
    assert table.game.players[0].greed_outs == 0
    table.undo()
    assert (table.game.players[0].score, table.game.players[0].greed_outs) == (total, 2)


def test_a_bank_restarts_the_count_and_a_timeout_leaves_it():
    table = RulesTable(turn_seconds=60, greed_out_penalty=500)
    table.bust()
    table.bust()
    table.now += 61_000
    table.do(Expire())
    table.bank(50)
    assert [player.greed_outs for player in table.game.players] == [1, 0]


def test_a_penalty_brings_back_the_opening_score_and_loses_a_tie():
    rules = {"greed_out_penalty": 500, "opening_score": 300}
    table = RulesTable(real_dice=True, start=Start((1500, 0), 0), **rules)
    record(table, 0, 300, 0, 700, 0)
    assert ([player.score for player in table.game.players], table.game.leader()) == ([1000] * 2, 1)
    table = RulesTable(real_dice=True, start=Start((100, 100), 0), **rules)
    record(table, 0, 50, 0, 50, 0)
    assert table.game.least_bank(0) == 300


def test_a_penalty_at_the_end_of_the_longest_log_still_fits():
    for version in range(MAX_EVENTS - 12, MAX_EVENTS - 5):
        table = RulesTable(real_dice=True, greed_out_penalty=500)
        record(table, 0, 0, 0, 0)
        table.skip_to(version)
        table.roll("D$RREe")
        if table.game.turn:
            table.roll("$RREe", set_aside=(0,))
        assert table.game.version <= MAX_EVENTS
    assert table.game.reason == "too_long"


def test_the_next_player_may_carry_over_the_dice_and_points_of_a_bank():
    table = RulesTable(3, carry_over=True)
    table.bank(600)
    assert to_json(game_view(table.game))["turn"]["carry"] == {"points": 600, "dice_left": 3}
    assert table.roll("DRE", carry_over=True)[0] == ev.CarriedOver(1, 600, 3)
    table.do(Play(1, Bank((0,))))
    assert table.game.turn.carry == Carry(700, 2)
    assert table.roll("RE", carry_over=True)[2] == ev.GreededOut(2, 700)
    assert [player.score for player in table.game.players] == [600, 700, 0]
    assert "carry" not in to_json(game_view(table.game))["turn"]


def test_six_dice_are_carried_into_the_final_round_and_are_no_hot_roll():
    table = RulesTable(carry_over=True)
    table.bank(5000)
    carried, rolled = table.roll("D$RREe", carry_over=True)
    assert (carried, rolled.hot) == (ev.CarriedOver(1, 5000, 6), False)
    table.do(Play(1, Bank((0,))))
    assert table.game.winner == 1


@pytest.mark.parametrize("move", [Roll(numbers=(1, 2, 3, 4, 6, 6)), Record(300), Resign()])
def test_the_offer_ends_with_a_fresh_roll_a_recorded_turn_or_a_resignation(move):
    table = RulesTable(3, real_dice=True, carry_over=True)
    table.bank(600)
    table.do(Play(1, move))
    assert table.game.turn.carry is None
    with pytest.raises(WrongPhase):
        table.roll("DRE", carry_over=True)


def test_nothing_is_carried_without_the_rule():
    table = RulesTable()
    table.bank(600)
    with pytest.raises(InvalidRequest, match="house rule"):
        table.roll("DRE", carry_over=True)


def test_one_undo_takes_back_a_carry_over_with_its_roll():
    table = RulesTable(real_dice=True, carry_over=True)
    table.bank(600)
    offered = table.game.turn
    table.roll("DRE", carry_over=True)
    table.undo()
    assert table.game.turn == offered


def test_a_recorded_turn_is_all_luck():
    table = RulesTable(real_dice=True, start=Start((4000, 0), 1))
    record(table, 0, 300, 5000, 50)
    reviewed = review(table.log)
    assert reviewed.decisions == ()
    assert reviewed.players[0].start > 0.9
    for seat in reviewed.players:
        assert (seat.decisions, seat.drift) == (0, 0)
        assert seat.luck == pytest.approx(seat.result - seat.start)


def test_a_review_does_not_charge_a_timeout_with_the_penalty():
    def cost_of_a_timeout(greed_outs):
        table = RulesTable(turn_seconds=60, start=Start((2000, 2000), 0), greed_out_penalty=1000)
        for _ in range(greed_outs):
            table.bust()
            table.bank(50)
        table.now += 61_000
        table.do(Expire())
        table.do(Play(1, Resign()))
        return review(table.log).players[0].mistakes

    assert cost_of_a_timeout(2) < 1.5 * cost_of_a_timeout(1)


def _log_with_an_undo():
    table = RulesTable((*humans(2), NewPlayer("ai", level="easy")), real_dice=True, carry_over=True)
    table.bank(600)
    table.roll("DRE", carry_over=True)
    table.undo()
    record(table, 100)
    table.roll("D$RREe")
    return table.log


@pytest.mark.parametrize(
    ("version", "change", "says"),
    [
        (4, lambda _: {"entered": False}, "This game uses real dice"),
        (8, lambda _: {"points": 900}, "gives the points as 900, but the rules give 600"),
        (10, lambda _: {"back_to": 3}, "go back to as 3, but the rules give 7"),
        (10, lambda _: {"seat": 2}, "No person sits there"),
        (10, lambda _: {"seat": 9}, "No person sits there"),
        (10, lambda e: {"restored": replace(e.restored, scores=(0, 0, 0))}, "does not match"),
        (11, lambda _: {"points": 125}, "multiple of 50"),
        (14, lambda _: {"entered": True}, "The server rolls these dice"),
    ],
)
def test_an_audit_names_the_event_that_was_changed(version, change, says):
    log = _log_with_an_undo()
    audit(log, None)
    entry = log[version - 1]
    log[version - 1] = entry._replace(event=replace(entry.event, **change(entry.event)))
    with pytest.raises(InvalidLog, match=f"Event {version} is wrong.*{says}"):
        audit(log, None)


def test_a_log_that_ends_between_a_carry_over_and_its_roll_is_cut_off():
    with pytest.raises(InvalidLog, match="event 9, a roll, is missing"):
        audit(_log_with_an_undo()[:8], None)
