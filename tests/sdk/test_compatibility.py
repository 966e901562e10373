"""The spec against that of the last release."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from tests.sdk.breaks import breaks
from tests.support.spec import RELEASED, SPEC

ACCEPTED = ["RuleBook.more_house_rules: is gone"]  # CHANGELOG.md has the upgrade step for each.
GONE = object()


def test_nothing_breaks_a_released_client():
    assert breaks(json.loads(RELEASED.read_text()), SPEC) == ACCEPTED


def changed(path, value):
    spec = deepcopy(SPEC)
    root = spec["paths"] if path.startswith("/") else spec["components"]["schemas"]
    *parents, last = (int(key) if key.isdigit() and len(key) < 3 else key for key in path.split())
    parent = reduce(getitem, parents, root)
    if value is GONE:
        del parent[last]
    else:
        parent[last] = value(parent[last]) if callable(value) else value
    return spec


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        ("/v1/rules get", GONE, "getRules: is gone"),
        ("/v1/rules get operationId", "readRules", "getRules: operationId changed"),
        ("/v1/rules get security", [{"accountKey": []}], "getRules: needs another credential"),
        ("/v1/rules get responses 202", {"description": "Later."}, "getRules: 202 is new"),
        ("/v1/games get parameters 0", GONE, "listGames.status: is gone"),
        ("/v1/games get parameters 1 required", True, "listGames.limit: is required"),
        ("/v1/games get parameters 1 schema maximum", 50, "listGames.limit: maximum is stricter"),
        ("/v1/games post responses 201 headers", GONE, "createGame.201.Location: is gone"),
        ("Turn properties points", GONE, "Turn.points: is gone"),
        ("Turn properties points type", "string", "Turn.points: type changed"),
        ("Turn properties points type", ["integer", "null"], "Turn.points: null changed"),
        ("Turn required", lambda names: set(names) - {"seat"}, "Turn.seat: is optional"),
        ("GameStatus enum", lambda values: [*values, "paused"], "GameStatus: enum changed"),
        ("Event oneOf 0", GONE, "Event: GameCreated is gone"),
        ("Face x-enum-varnames", GONE, "Face: x-enum-varnames changed"),
        ("GameStatus x-enum-varnames", ["A", "B", "C"], "GameStatus: x-enum-varnames changed"),
        ("Event discriminator", GONE, "Event: discriminator changed"),
        ("Event discriminator mapping turn_banked", GONE, "Event: mapping of turn_banked changed"),
        ("Event discriminator mapping paused", "#/components/schemas/Paused", None),
        ("AlikeRequest propertyNames enum 0", GONE, "AlikeRequest: propertyNames is stricter"),
        ("AlikeRequest propertyNames maxLength", 1, "AlikeRequest: propertyNames is stricter"),
        ("AlikeRequest propertyNames", GONE, None),
        ("TurnBanked properties score", GONE, "TurnBanked.score: is gone"),
        ("JoinRequest required", ["name", "ref"], "JoinRequest.ref: is required"),
        ("JoinRequest properties ref type", "string", "JoinRequest.ref: null changed"),
        ("JoinRequest properties ref pattern", "^a", "JoinRequest.ref: pattern is stricter"),
        (
            "BankRequest properties",
            lambda fields: {"tip": {"type": "integer"}} | fields,
            "BankRequest: fields changed position",
        ),
        ("BankRequest properties tip", {"type": "integer"}, None),
        ("Turn properties mood", {"type": "string"}, None),
        ("/v1/games get parameters 1 schema maximum", 500, None),
    ],
)
def test_a_break_is_found_and_growth_is_not_one(path, value, found):
    assert breaks(SPEC, changed(path, value)) == ([found] if found else [])
