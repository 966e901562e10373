"""Checking a log with `POST /v1/replays`."""

import copy
import json

import pytest

from greed.games.codec import encode_entry
from greed.games.replay import LOG_FORMAT, MAX_LOG_BYTES, parse_log, replay_log
from greed.rules import decide
from greed.rules.actions import Join, NewPlayer, Play, Resign
from greed.rules.dice import SecretDice
from greed.rules.limits import MAX_EVENTS
from greed.rules.refusals import InvalidLog
from tests.support.client import ADA, AI, BOB, ok, refusal
from tests.support.table import RulesTable


@pytest.fixture
def table(fake):
    table = fake.api.create(ADA, AI, BOB, seed="greed", turn_seconds=5, rules={"target": 1000})
    table.move("roll", nonce="abc")
    fake.clock.advance(6)
    fake.sweep()
    table.move("resign", 2)
    table.play_out(fake.work)
    return table


def replay(api, events, **more):
    content = json.dumps({"format": LOG_FORMAT, "events": events, **more})
    return api.post("/v1/replays", content=content, headers={"Content-Type": "application/json"})


def test_a_log_replays_to_its_game_and_stores_nothing(fake, table):
    before = fake.dump()
    assert ok(replay(fake.api, table.events())) == {"game": table.game(), "dice_verified": True}
    assert ok(replay(fake.api, table.events()[:4])) == {
        "game": table.game(version=4),
        "dice_verified": None,
    }
    assert fake.dump() == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_log_replays_however_it_was_saved(fake, table, encoding):
    content = table.get("/log").text.encode(encoding)
    headers = {"Content-Type": "application/json"}
    assert ok(fake.api.post("/v1/replays", content=content, headers=headers))["dice_verified"]


def first(events, kind, **having):
    return next(e for e in events if e["type"] == kind and having.items() <= e.items())


@pytest.mark.parametrize(
    ("kind", "change", "why"),
    [
        ("dice_rolled", {"faces": ["d"] * 6}, "the committed secret gives"),
        ("dice_rolled", {"nonce": "other"}, "the committed secret gives"),
        ("dice_rolled", {"hot": True}, "This roll is marked as hot, which is wrong"),
        ("dice_rolled", {"seat": 2}, "Seat 0 is on turn"),
        ("dice_rolled", {"faces": ["x"]}, "faces[0]"),
        ("dice_rolled", {"at": "yesterday"}, "RFC 3339"),
        ("dice_rolled", {"at": "2020-01-01T00:00:00Z"}, "time is before"),
        ("dice_rolled", {"at": "2030-01-01T00:00:00Z"}, "Too late"),
        ("dice_rolled", {"luck": 1}, "'luck' is unknown"),
        ("dice_rolled", {"type": "dice_juggled"}, "'dice_juggled', is unknown"),
        ("dice_set_aside", {"points": 5000}, "the points as 5000"),
        ("turn_banked", {"score": 4950}, "total as 4950"),
        ("turn_timed_out", {"at": "2027-01-15T08:00:01Z"}, "no clock has run out"),
        ("player_resigned", {"seat": 1}, "never resigns"),
        ("game_created", {"rules": {"target": 75}}, "rules.target"),
        ("game_finished", {"winner": 2}, "the winner as player 3"),
        ("game_finished", {"secret": "00" * 32}, "does not match the commitment"),
    ],
)
def test_the_first_wrong_event_is_named_with_the_reason(fake, table, kind, change, why):
    events = table.events()
    wrong = first(events, kind)
    wrong |= change
    reply = replay(fake.api, events)
    assert refusal(reply) == (422, "invalid_log")
    assert reply.json()["version"] == wrong["version"]
    assert why in reply.json()["detail"]


def test_an_earlier_illegal_event_is_named_before_a_later_unreadable_one(fake, table):
    events = table.events()
    events[3]["faces"] = ["d"] * 6
    events[9] = None
    assert replay(fake.api, events).json()["version"] == 4


def test_no_event_can_be_dropped_doubled_or_added(table):
    events = table.events()
    broken = [events[:n] + events[n + 1 :] for n in range(len(events))]
    broken += [events[: n + 1] + events[n:] for n in range(len(events))]
    for log in broken:
        with pytest.raises(InvalidLog):
            replay_log({"format": LOG_FORMAT, "events": log})


def test_any_value_in_any_field_gives_a_verdict_and_never_a_fault(fake, table):
    events = table.events()
    junk = [
        None,
        True,
        -1,
        10**60,
        0.5,
        "",
        "\ud800",
        [],
        [None],
        [10**60],
        ["\ud800"],
        {},
        {"\ud800": 1},
    ]
    samples = {event["type"]: event for event in events}.values()
    for target in [*samples, events[0]["rules"], events[0]["players"][1]]:
        for field, original in copy.copy(target).items():
            for value in junk:
                target[field] = value
                try:
                    replay_log({"format": LOG_FORMAT, "events": events})
                except InvalidLog as verdict:
                    assert verdict.detail.encode()  # noqa: PT017
                else:
                    assert value == original or field == "public", (field, value)
            target[field] = original


def test_a_newer_or_foreign_format_says_so(fake, table):
    assert "newer format" in replay(fake.api, [], format="greed-log/2").json()["detail"]
    assert "not a Greed log" in replay(fake.api, [], format="pgn").json()["detail"]
    assert "cut off" in replay(fake.api, table.events()[:2]).json()["detail"]
    assert "holds more" in replay(fake.api, [0] * 2_000_001).json()["detail"]


@pytest.mark.parametrize("letter", ["🎲", ","])
def test_the_longest_legal_log_fits_and_each_event_is_folded_once(monkeypatch, letter):
    table = RulesTable([NewPlayer("open")] * 2, dice=SecretDice.from_seed("long"))
    while table.game.status != "finished":
        seated = table.game.players[0].name
        table.do(Play(0, Resign()) if seated else Join(letter * 40, letter * 100))
    events = [json.loads(encode_entry(entry)) for entry in table.log]
    body = json.dumps({"format": LOG_FORMAT, "events": events}).encode()
    assert len(events) > MAX_EVENTS - 5
    assert len(body) <= MAX_LOG_BYTES

    folds, evolve = [], decide.evolve
    monkeypatch.setattr(decide, "evolve", lambda *args: folds.append(1) or evolve(*args))
    assert replay_log(parse_log(body)).game == table.game
    assert len(folds) == len(events)


def test_a_log_is_not_refused_for_names_that_only_look_alike(fake, table):
    events = table.events()
    events[0]["players"][2]["name"] = "ADA"
    assert ok(replay(fake.api, events))["dice_verified"]
    events[0]["players"][2]["name"] = "Ada"
    assert replay(fake.api, events).json()["version"] == 1
