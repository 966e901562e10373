from contextlib import closing

import pytest

from greed.redis_link.urls import link_to
from tests.support.client import ADA, AI, BOB, OPEN
from tests.support.processes import greed
from tests.support.stack import Stack, key_of


@pytest.fixture
def stack(redis_url):
    with closing(link_to(redis_url)) as link:
        yield Stack(link)


def test_rebuild_gives_the_same_projections_with_progress(stack, redis_url):
    for public in (True, False):
        stack.api.create(ADA, OPEN, public=public)
        stack.api.create(AI, ADA, public=public)
        stack.api.create(ADA, BOB, public=public, turn_seconds=30).move("roll")
        stack.api.create(ADA, BOB, public=public).move("resign")
    stack.project()
    before = stack.dump()
    stack.redis.delete(*stack.redis.keys("*:lobby"), *stack.redis.keys("*:finished"))
    stack.redis.zadd("greed:{0}:due", {"0" * 32: 1})
    done = greed("rebuild", GREED_REDIS_URL=redis_url)
    assert (done.returncode, done.stdout) == (0, "")
    assert "4 of 8 logs\n" in done.stderr
    assert done.stderr.endswith("8 of 8 logs\nRebuilt the projections from 8 logs.\n")
    assert stack.dump(but=":built") == before


def test_rebuild_and_export_do_the_rest_name_an_unreadable_game_and_fail(stack, redis_url):
    bad, sound = stack.api.create(ADA, BOB), stack.api.create(ADA, BOB)
    stack.redis.xdel(key_of(bad, "log"), "2-0")
    for command, did in [("rebuild", "from 1 logs"), ("export", "Exported 1 game.")]:
        done = greed(command, GREED_REDIS_URL=redis_url)
        assert done.returncode == 1
        assert did in done.stderr
        assert f"Game {bad.id} cannot be read" in done.stderr.splitlines()[-1]
    assert sound.id in done.stdout


def test_an_export_without_a_damaged_game_keeps_the_backup_that_has_it(stack, redis_url, tmp_path):
    bad, sound = stack.api.create(ADA, BOB), stack.api.create(ADA, BOB)
    backup, incomplete = tmp_path / "games.jsonl", tmp_path / "games.jsonl.incomplete"

    def run(*command):
        return greed(*command, GREED_REDIS_URL=redis_url)

    run("export", backup)
    stack.redis.set(key_of(bad, "log"), "damaged")
    done = run("export", backup, "--force")
    assert (done.returncode, incomplete.name in done.stderr) == (1, True)
    assert sound.id in incomplete.read_text()

    assert "run `greed remove`" in run("import", backup, "--only", bad.id).stderr
    assert run("remove", bad.id, "--yes").returncode == 0
    assert run("import", backup, "--only", bad.id).returncode == 0
    assert run("export", backup, "--force").returncode == 0
    assert not incomplete.exists()
