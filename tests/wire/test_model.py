"""The wire model, as a client uses it."""

import pickle
import subprocess
import sys
from typing import get_args

import msgspec
import pytest

import greed
from greed import wire
from greed.ai.levels import LEVELS
from greed.games.replay import replay_log
from greed.games.views import game_view
from greed.wire.game import Level
from tests.support.client import ADA, AI, BOB, ok
from tests.support.sample_logs import sample_logs
from tests.support.spec import SPEC

AT = "2026-01-31T18:04:05.123Z"


def test_every_event_is_read_into_its_own_struct_and_written_back_unchanged():
    for log in sample_logs():
        read = wire.from_json(log, wire.Log)
        assert [type(event) for event in read.events] == [
            wire.EVENTS[event["type"]] for event in log["events"]
        ]
        assert wire.to_json(read) == msgspec.json.decode(msgspec.json.encode(log))
        assert pickle.loads(pickle.dumps(read)) == read


def test_a_games_view_equals_what_a_client_reads_from_its_json():
    for log in sample_logs():
        view = game_view(replay_log(log).game)
        assert wire.from_json(msgspec.json.decode(msgspec.json.encode(view)), wire.Game) == view


def test_every_reply_is_read_with_no_field_left_over(fake):
    table = fake.api.create(ADA, AI, seed="greed", rules={"target": 1000, "carry_over": True})
    replies = {wire.MoveResult: table.move("roll"), wire.Hint: table.get("/hint")}
    table.play_out(fake.work)
    table.get("/review")
    fake.work()
    replies |= {
        wire.Review: table.get("/review"),
        wire.EventPage: table.get("/events", states="true"),
        wire.RuleBook: fake.api.get("/v1/rules"),
        wire.Explanation: fake.api.post("/v1/rules/explain"),
        wire.Problem: table.get(wait="soon"),
    }
    for kind, reply in replies.items():
        assert msgspec.json.encode(wire.from_json(reply.json(), kind)) == reply.content


def test_fields_events_and_values_from_a_newer_service_pass_through(fake):
    moved = ok(fake.api.create(ADA, BOB, seed="greed").move("roll"))
    moved["game"] |= {"reason": "rained_off", "weather": {"rain": True}}
    moved["game"]["players"][1]["mood"] = "calm"
    moved["events"][0]["spin"] = 3
    moved["events"].append({"version": 9, "type": "dice_lost", "at": AT, "under": "the sofa"})

    read = wire.from_json(moved, wire.MoveResult)
    rolled, lost = read.events
    assert (read.game.reason, read.game.weather) == ("rained_off", {"rain": True})
    assert (read.game.players[1].mood, rolled.spin) == ("calm", 3)
    assert (type(lost), lost.type, lost.under) == (wire.UnknownEvent, "dice_lost", "the sofa")
    assert wire.to_json(read) == moved


def test_a_known_event_with_a_wrong_field_is_refused():
    event = {"version": 4, "type": "player_left", "at": AT, "seat": "first"}
    with pytest.raises(msgspec.ValidationError, match="seat"):
        wire.from_json(event, wire.Event)


def test_every_reply_in_the_spec_is_exported():
    events = {struct.__name__ for struct in wire.EVENTS.values()} | {"RestoredPosition"}
    replies = {
        name
        for name, schema in SPEC["components"]["schemas"].items()
        if "properties" in schema and "additionalProperties" not in schema
    }
    missing = replies - events - {"ReviewAccount"} - set(wire.__all__)
    assert not missing, f"In service/greed/wire/__init__.py, export {missing}."


def test_the_spec_names_every_level_of_the_ai():
    assert get_args(Level) == tuple(LEVELS)


def test_every_public_name_can_be_imported():
    assert all(getattr(greed, name).__name__ == name for name in greed.__all__)
    assert not hasattr(greed, "nothing")


@pytest.mark.processes
def test_a_client_replays_a_log_without_the_services_libraries():
    program = """
import json, sys
import greed
assert [name for name in sys.modules if name.startswith("greed.")] == []
from greed.games.replay import replay_log
from greed.games.views import game_view
print(game_view(replay_log(json.load(sys.stdin)).game).status)
print({"flask", "marshmallow", "numpy", "redis"} & sys.modules.keys())
"""
    log = msgspec.json.encode(sample_logs()[0])
    done = subprocess.run([sys.executable, "-c", program], input=log, capture_output=True)
    assert (done.stdout.split(), done.stderr) == ([b"finished", b"set()"], b"")
