"""The routes that change nothing."""

import re

from greed.api.app import openapi_document
from tests.support.client import ADA, AI, BOB, OPEN, ok, refusal
from tests.support.processes import ROOT
from tests.support.spec import SPEC


def test_the_committed_spec_has_not_drifted():
    assert (ROOT / "openapi" / "openapi.json").read_text() == openapi_document(), "Run `make spec`."


def test_every_operation_is_described_for_sdks(fake):
    assert ok(fake.api.get("/openapi.json")) == SPEC
    assert SPEC["openapi"] == "3.1.0"
    for path in SPEC["paths"].values():
        for operation in (path[method] for method in ("get", "post") if method in path):
            assert re.fullmatch("[a-z]+([A-Z][a-z]+)*", operation["operationId"])
            assert all(operation[part] for part in ("summary", "description", "tags"))
            for status, response in operation["responses"].items():
                assert status < "400" or list(response["content"]) == ["application/problem+json"]
    assert SPEC["paths"]["/v1/games/{game_id}/bank"]["post"]["security"] == [
        {"seatToken": []},
        {"accountKey": []},
    ]


def test_the_docs_page_needs_no_other_host(fake):
    page = fake.api.get("/docs")
    links = re.findall(r'(?:src|href)="([^"]+)"', page.text)
    assert len(links) == 4
    assert all(link.startswith("docs/") and fake.api.get(link).is_success for link in links)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_the_game_as_it_stood_at_every_event(stack):
    table = stack.api.create(ADA, BOB, seed="greed", rules={"target": 1000})
    stood = [table.game()]
    while stood[-1]["status"] == "playing":
        stack.clock.advance(1)
        stood.append(table.step(stood[-1]))
    last = stood[-1]["version"]
    history = {version: table.game(version=version) for version in range(1, last + 1)}
    assert [history[game["version"]] for game in stood] == stood
    assert history[1]["status"] == "waiting"
    beyond = table.get(version=last + 1)
    assert (refusal(beyond), beyond.json()["version"]) == ((409, "stale_version"), last)


def test_an_etag_holds_until_the_game_changes(fake):
    table = fake.api.create(ADA, BOB)
    known = {"If-None-Match": table.get().headers["ETag"]}
    assert fake.api.get(table.path, headers=known).status_code == 304
    table.move("roll")
    assert fake.api.get(table.path, headers=known).status_code == 200


def test_pages_of_events_make_up_the_log(stack):
    table = stack.api.create(ADA, BOB, rules={"target": 500})
    last = table.play_out()["version"]
    page, events = {"has_more": True, "next_after": 0}, []
    while page["has_more"]:
        page = ok(table.get("/events", after=page["next_after"], limit=3))
        events += page["events"]
    assert events == table.events()
    drained = ok(table.get("/events", after=last, wait=30))
    assert drained == {"events": [], "next_after": last, "has_more": False}
    assert refusal(table.get("/events", after=last + 1)) == (409, "stale_version")


def test_the_rule_book(fake):
    book = ok(fake.api.get("/v1/rules"))
    assert book["faces"][1] == {
        "face": "g",
        "symbol": "G",
        "colour": "yellow",
        "pips": 5,
        "single": 50,
        "trio": 500,
    }
    points = [row["points"] for row in book["scoring"]]
    assert points == [50, 100, 300, 300, 300, 400, 500, 600, 1000, 1000, 1100, 5000]
    assert [rule["default"] for rule in book["house_rules"][:4]] == [5000, 0, 0, True]
    assert (book["limits"]["max_events"], book["limits"]["body_bytes"]) == (20_000, 65_536)


def test_scoring_dice(fake):
    def scored(**body):
        return ok(fake.api.post("/v1/score", json={"faces": ["r", "r", "r", "r", "g"], **body}))

    assert scored()["points"] == 450
    strict = scored(rules={"spare_dice": False, "minimum_bank": 450})
    assert strict["points"] is None
    assert [(o["points"], o["can_bank"]) for o in strict["options"]] == [
        (450, True),
        (400, False),
        (50, False),
    ]
    assert refusal(fake.api.post("/v1/score", json={"faces": ["e"]})) == (422, "invalid_request")


def test_advice_ranks_every_move(fake):
    position = {"scores": [4000, 4800], "seat": 0, "turn_points": 900, "roll": ["g", "r", "d"]}
    advice = ok(fake.api.post("/v1/advice", json=position))
    best = advice["moves"][0]
    assert (advice["exact"], len(advice["moves"])) == (True, 6)
    assert (best["set_aside"], best["then"], round(best["win_probability"], 4)) == (
        [0],
        "bank",
        0.518,
    )


def test_advice_takes_every_optional_field(fake):
    position = {
        "scores": [1000, 1000, 0, 900],
        "seat": 3,
        "dice_left": 6,
        "rules": {"target": 1000, "spare_dice": None},
        "resigned": [2],
        "final_round": {"opened_by": 0, "seats_left": [3]},
        "leader": 0,
    }
    chances = ok(fake.api.post("/v1/advice", json=position))["win_probabilities"]
    assert chances[1] == chances[2] == 0 < chances[0] < chances[3]


def test_an_impossible_position_names_its_cause(fake):
    for change in ({"scores": [25, 0]}, {"seat": 2}, {"resigned": [0]}, {"scores": [0, 9000]}):
        reply = fake.api.post(
            "/v1/advice", json={"scores": [0, 0], "seat": 0, "dice_left": 6} | change
        )
        assert refusal(reply) == (422, "invalid_request")
        assert reply.json()["errors"]


def test_a_hint_is_for_the_seat_on_turn(fake):
    table = fake.api.create(ADA, AI, seed="greed")
    assert round(ok(table.get("/hint"))["win_probabilities"][0], 4) == 0.5479
    table.move("roll")
    hint = ok(table.get("/hint"))
    best = hint["moves"][0]
    assert ok(
        table.move(best["then"], set_aside=best["set_aside"], expected_version=hint["version"])
    )
    table.move("resign")
    assert refusal(table.get("/hint")) == (409, "game_finished")
    assert refusal(fake.api.create(ADA, OPEN).get("/hint")) == (409, "game_not_started")
