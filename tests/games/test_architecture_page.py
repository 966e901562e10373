"""The code and the links in docs/architecture.md are true."""

import re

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


def test_the_recipe_counts_each_roll_once_through_catch_up_build_and_rebuild(stack):
    def counted():
        found = stack.redis.hgetall("greed:roll_counts")
        return {game_id.decode(): int(rolls) for game_id, rolls in found.items()}

    def rolled(*tables):
        return {table.id: table.types().count("dice_rolled") for table in tables}

    service, recipe = stack.service, {}
    old, live = stack.api.create(AI, AI, rules={"target": 1000}), stack.api.create(ADA, BOB)
    stack.settle()
    exec(re.search(r"```python\n(.*?)```", RECIPES, re.S)[1], recipe)
    service.outbox.consumers.append(recipe["roll_counts"](service.store))
    live.play_turn()
    live.play_turn()
    stack.project()
    assert counted() == rolled(live)
    service.rebuilder.build()
    assert counted() == rolled(old, live)

    live.play_turn()
    stack.project()
    assert counted() == rolled(old, live)
    stack.redis.hset("greed:roll_counts", "wrong", 1)
    service.rebuilder.rebuild()
    assert counted() == rolled(old, live)
