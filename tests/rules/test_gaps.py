from dataclasses import replace

import pytest

from greed.ai.review import review
from greed.cli.narration import Narrator
from greed.games.codec import entry_from_json, entry_to_json
from greed.rules import events as ev
from greed.rules.actions import Bank, Expire, Extend, Play, Resign, SetAside
from greed.rules.audit import audit
from greed.rules.refusals import InvalidLog, InvalidRequest
from greed.wire import Event, from_json
from tests.support.table import RulesTable, names

START = RulesTable().now


def at(seconds):
    return START + round(seconds * 1000)


def extend(table, gap_from, gap_to):
    table.now = max(table.now, at(gap_to))
    return table.do(Extend(at(gap_from), at(gap_to)))


@pytest.mark.parametrize(
    ("gap_from", "gap_to", "deadline"),
    [(3, 60, 67), (1, 6.001, 15.001), (10, 30, 30), (-20, 2, 12), (-20, 50, 60)],
)
def test_a_turn_gets_back_its_overlap_with_a_gap(gap_from, gap_to, deadline):
    table = RulesTable(turn_seconds=10)
    extended = ev.TurnExtended(0, at(deadline), at(gap_from), at(gap_to))
    assert extend(table, gap_from, gap_to) == [extended]
    assert table.do(Expire()) == []
    table.now = at(deadline) + 1
    assert names(table.do(Expire())) == ["turn_timed_out", "turn_started"]
    assert audit(table.log, None) == table.game


def test_a_turn_keeps_its_dice_and_points_through_several_gaps():
    table = RulesTable(turn_seconds=10)
    table.roll("$$$REe")
    table.do(Play(0, SetAside((0, 1, 2))))
    extend(table, -4, 2)
    extend(table, 11, 100)
    assert table.game.turn.deadline == at(101)
    assert table.do(Play(0, Bank()))[0] == ev.TurnBanked(0, 600, 600)
    assert audit(table.log, None) == table.game


def test_time_given_back_does_not_make_a_version_stale():
    table = RulesTable(turn_seconds=10)
    table.roll("$$$REe")
    extend(table, 0, 6)
    extend(table, 7, 13)
    assert list(filter(table.game.unchanged_since, range(9))) == [4, 5, 6]
    table.do(Play(0, SetAside((0, 1, 2))))
    assert list(filter(table.game.unchanged_since, range(9))) == [7]
    extend(table, 14, 20)
    assert list(filter(table.game.unchanged_since, range(9))) == [7, 8]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"gap_from": at(25)}, "not over 5 s"),
        ({"gap_from": at(16.001)}, "starts after the turn's deadline"),
        ({"gap_to": at(30.001)}, "has not ended"),
        ({"gap_from": at(6.999)}, "an earlier one"),
        ({"deadline": at(39)}, "does not follow from the outage"),
        ({"seat": 1}, "as player 2, but the rules give player 1"),
    ],
)
def test_an_audit_refuses_a_gap_that_the_rules_would_not_give_back(change, why):
    table = RulesTable(turn_seconds=10)
    extend(table, 1, 7)
    extend(table, 8, 30)
    *before, last = table.log
    with pytest.raises(InvalidLog, match=f"Event 5 is wrong.*{why}"):
        audit([*before, last._replace(event=replace(last.event, **change))], None)


def test_only_a_running_clock_gets_time_back():
    with pytest.raises(InvalidRequest, match="No turn clock"):
        extend(RulesTable(), 0, 6)
    with pytest.raises(InvalidRequest, match="before the turn starts"):
        extend(RulesTable(turn_seconds=10), -6, 0)


def test_an_extension_is_stored_and_told():
    table = RulesTable(turn_seconds=10)
    extend(table, 1, 7)
    wire = entry_to_json(table.log[-1])
    assert (wire["gap_from"], wire["gap_to"], wire["deadline"]) == tuple(
        f"2027-01-15T08:00:{second:02}.000Z" for second in (1, 7, 16)
    )
    assert entry_from_json(wire) == table.log[-1]
    assert "gets back the time" in Narrator().tell(from_json(wire, Event)).plain


def test_an_extension_changes_nothing_in_a_review():
    def reviewed(gap):
        table = RulesTable(turn_seconds=10)
        table.roll("$$$REe")
        table.do(Play(0, SetAside((0, 1, 2))))
        if gap:
            extend(table, 1, 7)
        table.do(Play(0, Bank()))
        table.do(Play(1, Resign()))
        return review(table.log)

    assert reviewed(gap=True).players == reviewed(gap=False).players
