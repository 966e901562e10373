"""Scoring as data, on every route that takes rules."""

import msgspec
import pytest

from greed.rules.scoring import FARKLE, GREED
from tests.support.client import ADA, BOB, ok
from tests.support.scoring_tables import DOUBLING, FLAT

PAIRS = ["r", "r", "dollar", "dollar", "e_blue", "e_blue"]
PLAIN = {"target": 5000, "opening_score": 0, "minimum_bank": 0, "spare_dice": True}


def as_json(table):
    whole = msgspec.json.decode(msgspec.json.encode(table))
    return {name: value for name, value in whole.items() if value or "straight" not in name}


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
        {"name": "farkle_flat", "rules": AS_FARKLE | {"scoring": as_json(FLAT)}},
        {"name": "farkle_doubling", "rules": AS_FARKLE | {"scoring": as_json(DOUBLING)}},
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


def test_a_table_needs_only_what_differs_and_low_values_are_raised(fake):
    given = {"alike": {"d": [1000, 1000, 2000, 3000], "r": [400, 0, 0, 0]}, "low_straight": 500}
    rules = {"preset": "farkle_flat", "scoring": given}
    words = ok(fake.api.post("/v1/rules/explain", json={"rules": rules}))
    alike = as_json(FLAT.alike) | {"d": [1000, 1100, 2000, 3000], "r": [400] * 4}
    assert words["rules"]["scoring"] == as_json(FLAT) | {"alike": alike, "low_straight": 500}
    assert [(each["name"], len(each["matches"])) for each in words["straights"]] == [
        ("Low straight", 3),
        ("High straight", 0),
    ]
    assert ok(fake.api.post("/v1/rules/explain", json={"rules": words["rules"]})) == words


def test_the_rule_book_lists_every_house_rule(fake):
    book = ok(fake.api.get("/v1/rules"))
    assert {rule["name"]: rule["maximum"] for rule in book["house_rules"]} == {
        "target": 20_000,
        "opening_score": 1000,
        "minimum_bank": 1000,
        "spare_dice": None,
        "roll_hot_dice": None,
        "first_to_target": None,
        "greed_out_penalty": 1000,
        "carry_over": None,
    }


@pytest.mark.parametrize(
    ("route", "field", "rest"),
    [("/v1/score", "faces", {}), ("/v1/advice", "roll", {"scores": [0, 0], "seat": 0})],
)
def test_dice_may_be_given_as_numbers(fake, route, field, rest):
    def ask(**dice):
        return fake.api.post(route, json=rest | dice)

    faces, numbers = ["d", "e_blue", "e_green", "r", "g", "dollar"], [1, 2, 3, 4, 5, 6]
    assert ok(ask(numbers=numbers, **{field: None})) == ok(ask(**{field: faces}))
    assert list(ask(numbers=numbers, **{field: faces}).json()["errors"]) == ["numbers"]
    assert list(ask(numbers=[1, 7]).json()["errors"]) == ["numbers.1"]
    assert list(ask().json()["errors"]) == [field]


def changed(**alike):
    return {"scoring": as_json(GREED) | {"alike": as_json(GREED.alike) | alike}}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    ("rules", "fields"),
    [
        ({"preset": "yahtzee"}, ["preset"]),
        ({"pips": 1}, ["pips"]),
        ({"scoring": []}, ["scoring"]),
        ({"scoring": {"low_straight": 525}}, ["scoring.low_straight"]),
        ({"scoring": as_json(GREED) | {"three_pairs": -50}}, ["scoring.three_pairs"]),
        ({"scoring": as_json(GREED) | {"three_pairs": 10**30}}, ["scoring.three_pairs"]),
        (changed(r=[400]), ["scoring.alike.r"]),
        (changed(r=[400, "800", 800, 800]), ["scoring.alike.r.1"]),
        (changed(six=[600] * 4), ["scoring.alike.six"]),
        (changed(g=[500, -50, 600, 650]), ["scoring.alike.g.1"]),
        (changed(r=[0, 50, 50, 50]), ["scoring.alike.r.0"]),
        (changed(d=[1000, 10_000, 10_000, 10_000]), ["scoring.alike.d.2"]),
        ({"greed_out_penalty": 1050}, ["greed_out_penalty"]),
        ({"carry_over": 1}, ["carry_over"]),
    ],
)
def test_bad_rules_are_refused_by_field(fake, route, rules, fields):
    reply = fake.api.post(route, json=ROUTES[route] | {"rules": rules})
    assert (reply.status_code, reply.json()["code"]) == (422, "invalid_request")
    assert list(reply.json()["errors"]) == [f"rules.{field}" for field in fields]


def test_advice_ranks_a_carry_over_against_a_fresh_roll(fake):
    position = {"scores": [1000, 2000], "seat": 0, "dice_left": 6, "greed_outs": [2, 0]}
    rules = {"carry_over": True, "greed_out_penalty": 50}
    body = position | {"rules": rules, "carry": {"points": 1000, "dice_left": 4}}
    taken, fresh = ok(fake.api.post("/v1/advice", json=body))["moves"]
    assert (taken["carry_over"], taken["points_at_stake"], taken["dice_left"]) == (True, 1000, 4)
    assert "carry_over" not in fresh
