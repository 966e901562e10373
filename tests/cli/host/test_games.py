import json

import pytest

from greed.cli.host.games import game_line
from greed.eventstore.projections import time_index
from tests.support.accounts import Holder
from tests.support.client import ADA, BOB, OPEN
from tests.support.format_1 import load_redis_data
from tests.support.stack import key_of


def ids(done):
    assert done.exit_code == 0, done.output
    return [line.split()[0] for line in done.stdout.splitlines()]


def one_of_each(stack):
    """A finished, a playing and a waiting game, each a second after the last."""
    tables = []
    for players, public in [((ADA, BOB), False), ((ADA, OPEN), False), ((BOB, OPEN), True)]:
        tables.append(stack.api.create(*players, public=public))
        stack.clock.advance(1)
    tables[0].move("resign")
    tables[1].join('Zoë "STRASSE"')
    stack.project()
    return tables


def test_every_game_is_listed_newest_first_as_the_api_shows_it(stack, run):
    assert run("games").stderr == "There are no games.\n"
    finished, playing, waiting = one_of_each(stack)
    listed = list(map(json.loads, run("games", "--json").stdout.splitlines()))
    assert listed == [waiting.game(), playing.game(), finished.game()]
    assert [line[52:] for line in run("games").stdout.splitlines()] == [
        "waiting   public   Bob 0, (open)",
        'playing   private  Ada 0, Zoë "STRASSE" 0',
        "finished  private  Ada 0, Bob 0 (won)",
    ]


def test_a_finished_games_line_has_its_final_scores(stack, run):
    (table := stack.api.create(ADA, BOB)).play_out()
    assert run("games").stdout == game_line(stack.service.queries.game(table.id)) + "\n"


def test_games_are_found_by_status_and_by_part_of_a_name(stack, run):
    finished, playing, waiting = one_of_each(stack)
    for status, table in {"finished": finished, "playing": playing, "waiting": waiting}.items():
        assert ids(run("games", "--status", status)) == [table.id]
    assert ids(run("games", "--name", "BO")) == [waiting.id, finished.id]
    assert ids(run("games", "--name", 'zoe\u0308 "straße')) == [playing.id]
    assert ids(run("games", "--name", "bob", "--status", "finished")) == [finished.id]
    assert run("games", "--name", "human").stderr == "No games match.\n"


def test_a_challenge_is_found_by_the_name_that_it_gave(stack, run):
    table = Holder(stack.api).create(ADA, Holder(stack.api, "Bob").asked(name="Rude"))
    assert ids(done := run("games", "--name", "rude")) == [table.id]
    assert done.stdout.endswith("Ada 0, (kept for Rude)\n")


def test_a_name_cannot_control_the_terminal(stack, run):
    table = stack.api.create(ADA, BOB)
    log = key_of(table, "log")
    entries = stack.redis.xrange(log)
    stack.redis.delete(log)
    for version, fields in entries:
        event = fields[b"event"].replace(b"Bob", rb"\u001b[2J\n\u202e")
        stack.redis.xadd(log, fields | {b"event": event}, version)
    assert run("games").stdout.endswith("Ada 0, \\x1b[2J\\n\\u202e 0\n")


def test_pages_skip_and_repeat_nothing_where_games_share_a_time(stack, run, monkeypatch):
    monkeypatch.setattr(time_index, "PAGE", 1)
    made = []
    for number in range(70):
        made.append((stack.clock(), (table := stack.api.create(ADA, BOB)).id))
        table.move("resign")
        stack.clock.advance(number > 40 and number % 3 == 0)
    assert ids(run("games")) == [game_id for _, game_id in sorted(made, reverse=True)]
    logs = map(json.loads, run("logs").stdout.splitlines())
    assert [log["events"][0]["game_id"] for log in logs] == [each for _, each in sorted(made)]


@pytest.mark.parametrize("command", ["games", "logs"])
def test_reading_writes_nothing(stack, run, command):
    one_of_each(stack)
    stack.redis.delete(*stack.redis.keys("*:snapshot"))
    before = stack.dump()
    assert run(command).stdout
    assert stack.dump() == before


@pytest.mark.parametrize("indexed", [True, False])
def test_a_damaged_game_is_named_and_the_rest_are_listed(stack, run, indexed):
    finished, playing, waiting = one_of_each(stack)
    stack.redis.set(key_of(playing, "log"), "damaged")
    if not indexed:
        stack.service.rebuilder.rebuild()
    done = run("games")
    assert [line[:32] for line in done.stdout.splitlines()] == [waiting.id, finished.id]
    assert (done.exit_code, done.stderr.count(f"Game {playing.id} cannot be read")) == (1, 1)


@pytest.mark.parametrize("fixture", ["redis-1.json", "redis-2.json", "redis-3.json"])
def test_the_games_of_earlier_releases_are_listed(stack, run, fixture):
    stack.redis.flushall()
    load_redis_data(stack.redis, fixture)
    assert sorted(ids(done := run("games"))) == stack.service.store.log.stream_ids() != []
    assert done.stderr.startswith("Indexing the stored games first.")
    over = ids(run("games", "--status", "finished"))
    assert len(run("logs").stdout.splitlines()) == len(over) > 0
