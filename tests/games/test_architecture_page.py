"""The code and the links in docs/architecture.md are true."""

import re

from greed.eventstore.projections.projector import Projector
from greed.eventstore.projections.rebuild import Rebuilder
from tests.support.client import ADA, AI, BOB
from tests.support.processes import ROOT

DOCS = ROOT / "docs"
WALK, RECIPES = (DOCS / "architecture.md").read_text().split("## Recipes")


def unindented(code):
    return re.sub(r"^ +", "", code, flags=re.M)


def test_every_link_leads_somewhere():
    links = re.findall(r"\]\(([^)#]+)", WALK + RECIPES)
    assert links
    assert [link for link in links if not (DOCS / link).exists()] == []


def test_quoted_code_is_in_the_file_that_it_is_quoted_from():
    quotes = re.findall(r"\(([^)]+)\):\n\n```python\n(.*?)```", WALK, re.S)
    assert len(quotes) == WALK.count("```python") > 0
    for path, code in quotes:
        assert unindented(code) in unindented((DOCS / path).read_text()), path


def test_the_recipe_s_projection_takes_in_old_games_and_new_ones(stack):
    def finished_game():
        table = stack.api.create(AI, AI, rules={"target": 1000})
        stack.work()
        best = max(event["points"] for event in table.events() if event["type"] == "turn_banked")
        return {table.id.encode(): best}

    def ranked():
        return dict(stack.redis.zrange("greed:best_turns", 0, -1, withscores=True))

    old, service, recipe = finished_game(), stack.service, {}
    stack.api.create(ADA, BOB)
    stack.project()
    exec(re.search(r"```python\n(.*?)```", RECIPES, re.S)[1], recipe)
    service.outbox.projections.append(projection := recipe["best_turns"](stack.link, service.store))
    projector = Projector(stack.link, service.outbox, projection)
    rebuilder = Rebuilder(stack.link, service.outbox, [service.store], [projector])
    rebuilder.build()
    assert ranked() == old

    new = finished_game()
    projector.catch_up()
    assert ranked() == old | new
    stack.redis.zadd("greed:best_turns", {"wrong": 1})
    rebuilder.rebuild()
    assert ranked() == old | new
