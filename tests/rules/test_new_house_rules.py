"""After you add a field to `HouseRules`, these tests name the files that still need it."""

import re
from dataclasses import fields, replace

import msgspec
import pytest

import greed
from greed import wire
from greed.api.schemas.house_rules import RulesRequestSchema
from greed.games.codec import rules_to_json
from greed.rules.house_rules import MEANINGS, PRESETS, RANGES, HouseRules
from tests.support.processes import ROOT
from tests.support.spec import SPEC

RULES = {field.name: field.type for field in fields(HouseRules)}

each_rule = pytest.mark.parametrize("rule", RULES)


def text_of(pattern):
    return "".join(file.read_text(encoding="utf-8") for file in ROOT.glob(pattern))


@pytest.mark.parametrize("rule", [rule for rule, kind in RULES.items() if kind is int])
def test_a_number_has_a_range(rule):
    assert rule in RANGES, f"In service/greed/rules/house_rules.py, add `{rule}` to `RANGES`."


@each_rule
def test_requests_and_replies_have_the_rule(rule):
    assert rule in RulesRequestSchema().fields, (
        f"In service/greed/api/schemas/house_rules.py, add `{rule}` at the end of "
        "`RulesRequestSchema`."
    )
    assert rule in wire.Rules.__struct_fields__, (
        f"In service/greed/wire/house_rules.py, add `{rule}` at the end of `Rules`."
    )
    for name in ("RulesRequest", "Rules"):
        committed = SPEC["components"]["schemas"][name]
        assert rule in committed["properties"], f"Run `make spec` to add `{rule}` to the spec."


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_game_shows_the_same_rules_as_its_first_event(rules):
    assert msgspec.json.encode(wire.Rules.of(rules)) == msgspec.json.encode(rules_to_json(rules)), (
        "In service/greed/wire/house_rules.py, give a new rule the default that it has in "
        "`HouseRules`."
    )


@each_rule
def test_the_python_api_refuses_a_value_of_the_wrong_type(rule):
    try:
        greed.SeededGame(1, rules=replace(HouseRules(), **{rule: "yes"}))
        message = ""
    except TypeError as error:
        message = str(error)
    assert f"rules.{rule}" in message, (
        f"In service/greed/ai/bots/arguments.py, check `{rule}` in `check_rules_types`."
    )


@each_rule
def test_the_web_table_offers_the_rule(rule):
    """The form for a new game has a field for each entry of `MEANINGS`, through `GET /v1/rules`."""
    assert rule in MEANINGS or re.search(rf"\b{rule}\b", text_of("web/home/*.tsx")), (
        f"In web/home/rule-fields.tsx, add a field for `{rule}`."
    )


@each_rule
@pytest.mark.parametrize(
    ("page", "form"), [("reference/rules.md", "| `{}` |"), ("reference/bots.md", "`.{}`")]
)
def test_the_manual_lists_the_rule(rule, page, form):
    listed = form.format(rule) in text_of(f"docs/{page}")
    assert listed, f"In docs/{page}, add `{rule}` beside `opening_score`."
