"""After you add a field to `HouseRules`, these tests name the files that still need it."""

import re
from dataclasses import fields, replace

import pytest

import greed
from greed.api.schemas.house_rules import RulesRequestSchema, RulesSchema
from greed.games.codec import rules_to_wire
from greed.rules.house_rules import MEANINGS, RANGES, HouseRules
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
    for schema in (RulesRequestSchema, RulesSchema):
        assert rule in schema().fields, (
            f"In service/greed/api/schemas/house_rules.py, add `{rule}` at the end of "
            f"`{schema.__name__}`."
        )
        committed = SPEC["components"]["schemas"][schema.__name__.removesuffix("Schema")]
        assert rule in committed["properties"], f"Run `make spec` to add `{rule}` to the spec."


@each_rule
def test_a_reply_promises_only_the_rules_that_it_always_has(rule):
    field = RulesSchema().fields.get(rule)
    assert not (field and field.required) or rule in rules_to_wire(HouseRules()), (
        f"Replies leave `{rule}` out at its default. In service/greed/api/schemas/house_rules.py, "
        "give it `optional=True` in `RulesSchema`."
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
    assert rule in MEANINGS or re.search(rf"\b{rule}\b", text_of("web/home/*.js")), (
        f"In web/home/house-rules.js, add a field for `{rule}`."
    )


@each_rule
@pytest.mark.parametrize(
    ("page", "form"), [("reference/rules.md", "| `{}` |"), ("reference/bots.md", "`.{}`")]
)
def test_the_manual_lists_the_rule(rule, page, form):
    listed = form.format(rule) in text_of(f"docs/{page}")
    assert listed, f"In docs/{page}, add `{rule}` beside `opening_score`."
