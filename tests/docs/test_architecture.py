"""The code in docs/architecture.md is true."""

import re

from greed import wire
from greed.api.blueprint import Blueprint
from greed.api.routes import games
from tests.docs.pages import Page
from tests.support.client import ADA, AI, BOB, ok

PAGE = Page("docs/architecture.md")
WALK = PAGE.text.partition("## Recipes")[0]


def unindented(code):
    return re.sub(r"^ +", "", code, flags=re.M)


def test_quoted_code_is_in_the_file_that_it_is_quoted_from():
    quotes = re.findall(r"\(([^)]+)\):\n\n```python\n(.*?)```", WALK, re.S)
    assert len(quotes) == WALK.count("```python") > 0
    for path, code in quotes:
        assert unindented(code) in unindented((PAGE.path.parent / path).read_text()), path


def test_the_recipe_counts_each_roll_once_through_catch_up_build_and_rebuild(stack):
    def counted():
        found = stack.redis.hgetall("greed:roll_counts")
        return {game_id.decode(): int(rolls) for game_id, rolls in found.items()}

    def rolled(*tables):
        return {table.id: table.types().count("dice_rolled") for table in tables}

    service, recipe = stack.service, {}
    old, live = stack.api.create(AI, AI, rules={"target": 1000}), stack.api.create(ADA, BOB)
    stack.settle()
    exec(PAGE.section("Add a projection").blocks("python")[0], recipe)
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


def test_the_recipe_adds_a_working_route(fake, monkeypatch):
    reply, route = PAGE.section("Add a route").blocks("python")
    exec(reply, in_wire := dict(vars(wire.game)))
    monkeypatch.setattr(wire, "Leader", in_wire["Leader"], raising=False)
    blueprint = Blueprint("recipe", __name__)
    exec(route, vars(games) | {"blueprint": blueprint})
    fake.app.extensions["greed.api"].register_blueprint(blueprint)
    table = fake.api.create(ADA, BOB, start={"scores": [100, 500]})
    assert ok(table.get("/leader")) == {"seat": 1}
