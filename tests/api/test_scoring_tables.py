"""Scoring as data, on every route that takes rules."""

import msgspec
import pytest

from greed.rules.scoring import FARKLE, GREED
from tests.support.client import ADA, BOB, ok

PAIRS = ["r", "r", "dollar", "dollar", "e_blue", "e_blue"]
PLAIN = {"target": 5000, "opening_score": 0, "minimum_bank": 0, "spare_dice": True}


def as_json(table):
    return msgspec.json.decode(msgspec.json.encode(table))


AS_FARKLE = PLAIN | {
    "target": 10_000,
    "opening_score": 500,
    "scoring": as_json(FARKLE),
    "pips": True,
}
ROUTES = {
    "/v1/games": {"players": [ADA, BOB]},
    "/v1/score": {"faces": PAIRS},
    "/v1/advice": {"scores": [0, 0], "seat": 0, "dice_left": 6},
    "/v1/rules/explain": {},
}


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({"preset": "farkle"}, AS_FARKLE),
        (AS_FARKLE, AS_FARKLE),
        ({"preset": "farkle", "opening_score": 0}, AS_FARKLE | {"opening_score": 0}),
        ({"preset": "greed", "scoring": as_json(GREED), "pips": False}, PLAIN),
        ({"preset": "farkle", **PLAIN, "scoring": as_json(GREED)}, PLAIN | {"pips": True}),
    ],
)
def test_a_game_and_its_log_hold_the_rules_without_their_defaults(fake, given, kept):
    game = fake.api.post("/v1/games", json={"players": [ADA, BOB], "rules": given}).json()["game"]
    log = ok(fake.api.get(f"/v1/games/{game['id']}/log"))
    assert game["rules"] == log["events"][0]["rules"] == kept
    assert ok(fake.api.get(f"/v1/games/{game['id']}"))["rules"] == kept


def test_the_rule_book_writes_each_preset_out(fake):
    book = ok(fake.api.get("/v1/rules"))
    assert book["presets"] == [
        {"name": "greed", "rules": PLAIN | {"scoring": as_json(GREED)}},
        {"name": "farkle", "rules": AS_FARKLE},
    ]
    assert [face["pips"] for face in book["faces"]] == [6, 5, 4, 3, 2, 1]


def test_score_and_advice_go_by_the_table(fake):
    farkle = {"rules": {"preset": "farkle"}}
    assert ok(fake.api.post("/v1/score", json={"faces": PAIRS}))["points"] is None
    assert ok(fake.api.post("/v1/score", json={"faces": PAIRS, **farkle}))["points"] == 750
    advice = ok(fake.api.post("/v1/advice", json=ROUTES["/v1/advice"] | farkle))
    assert advice["exact"]
    assert advice["win_probabilities"][0] == pytest.approx(0.533411, abs=1e-5)


def test_rules_are_explained_in_their_own_words(fake):
    words = ok(fake.api.post("/v1/rules/explain", json={"rules": {"preset": "farkle"}}))
    assert words["rules"] == AS_FARKLE
    assert {"name": "Three 1s", "faces": ["d"] * 3, "points": 1000} in words["scoring"]
    assert "Four alike are worth 2 times the trio." in words["scoring_note"]
    named = {each["name"]: each["matches"] for each in words["combinations"]}
    assert (len(named["Straight"]), len(named["Three pairs"]), named["Two trios"]) == (1, 20, [])


def changed(**alike):
    return {"scoring": as_json(GREED) | {"alike": as_json(GREED.alike) | alike}}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("rules", "fields"),
    [
        ({"preset": "yahtzee"}, ["preset"]),
        ({"pips": 1}, ["pips"]),
        ({"scoring": []}, ["scoring"]),
        ({"scoring": as_json(GREED) | {"two_trios": None}}, ["scoring.two_trios"]),
        ({"scoring": as_json(GREED) | {"three_pairs": -50}}, ["scoring.three_pairs"]),
        ({"scoring": as_json(GREED) | {"three_pairs": 10**30}}, ["scoring.three_pairs"]),
        (changed(r=[400]), ["scoring.alike.r"]),
        (changed(r=[400, "800", 800, 800]), ["scoring.alike.r.1"]),
        (changed(six=[600] * 4), ["scoring.alike.six"]),
        (
            changed(g=[500, 500, 600, 650], r=[0, 50, 50, 50]),
            ["scoring.alike.g.1", "scoring.alike.r.0"],
        ),
    ],
)
def test_bad_rules_are_refused_by_field(fake, route, rules, fields):
    reply = fake.api.post(route, json=ROUTES[route] | {"rules": rules})
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_request")
    assert list(reply.json()["errors"]) == [f"rules.{field}" for field in fields]
