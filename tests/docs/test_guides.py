"""The README, the quickstart, the tutorial and the guides work as they are written."""

import json
import re
import shutil

import pytest

from tests.docs.pages import Page
from tests.support.client import ADA, BOB, Client
from tests.support.needs import need
from tests.support.processes import DURABLE, ROOT, RedisServer, Server, greed

pytestmark = pytest.mark.processes


@pytest.fixture
def curl_and_jq():
    need(shutil.which("curl") and shutil.which("jq"), "curl or jq is not on PATH")


def test_the_readme_plays_a_game_and_replays_it(server, tmp_path):
    readme = Page("README.md")
    output = readme.run(tmp_path, server.url, script=readme.blocks("sh")[1])
    assert re.search(r": ([5-9]|\d\d)\d{3}\b", output.splitlines()[-1])
    assert all(name in output for name in ("Ada", "Claude", "Gwen", "Gemma"))


@pytest.mark.usefixtures("curl_and_jq")
@pytest.mark.parametrize("name", ["quickstart", "reference/advice"])
def test_the_requests_get_the_replies_that_the_page_shows(server, tmp_path, name):
    page = Page(f"docs/{name}.md")
    assert page.blocks("text")
    page.run(tmp_path, server.url)


def test_the_coaching_guide_prints_a_card_and_reviews_games(tmp_path):
    Page("docs/guides/coaching.md").run(tmp_path)
    assert (tmp_path / "decisions.csv").read_text(encoding="utf-8-sig").startswith("game_id,")


def test_the_tutorial_prints_what_it_shows(tmp_path):
    Page("docs/tutorial.md").run(tmp_path, script=".venv/bin/python jar.py")


def test_a_terminal_game_is_started_and_then_listed(server, tmp_path):
    page = Page("docs/guides/play.md")
    start, look = page.blocks("sh")
    assert "Ada" in page.run(tmp_path, server.url, script=start, typed="q\n")
    assert "Claude" in page.run(tmp_path, server.url, script=look, typed="q\n")


def test_real_dice_are_typed_as_their_guide_says(server, tmp_path):
    page = Page("docs/guides/real-dice.md").section("In a terminal")
    output = page.run(tmp_path, server.url, typed="d d g r r eb\n15\nb\n450\nundo\n0\nq\n")
    assert "banks 150" in output
    assert "Bob's turn of 450 is taken back" in output


def test_the_dice_check_passes_true_dice_and_no_others(tmp_path):
    page, log = Page("docs/explanation/dice.md"), (ROOT / "tests/fixtures/log-1.json").read_text()
    commitment = json.loads(log)["events"][0]["commitment"]

    def check(text, saved):
        (tmp_path / "log.json").write_text(text)
        return page.run(tmp_path, script=f"python -I -S check.py log.json {saved} || true")

    assert check(log, commitment) == f"{log.count('dice_rolled')} rolls match\n"
    assert "is false" in check(log.replace('"abc"', '"abd"'), commitment)
    assert "not the secret" in check(log, "0" * 64)


def test_a_backup_restores_a_store_and_repairs_a_game(real_redis, tmp_path):
    page = Page("docs/guides/backup.md")
    with (
        RedisServer(tmp_path / "old", *DURABLE) as old,
        RedisServer(tmp_path / "new", *DURABLE) as new,
        Server(tmp_path, GREED_REDIS_URL=old.url) as server,
    ):
        table = Client(server.url).create(ADA, BOB)
        game = table.play_turn()

        def run(title, **options):
            page.section(title).run(tmp_path, GREED_REDIS_URL=old.url, ID=table.id, **options)

        run("Back up")
        run("Restore", changes={"redis://new-host:6379": new.url})
        assert table.id in greed("export", GREED_REDIS_URL=new.url).stdout
        run("Rebuild the projections")

        [log] = old.client.keys(f"*{table.id}:log")
        old.client.set(log, "damaged")
        assert table.get("/log").status_code == 500
        (tmp_path / "other").mkdir()
        backup = (tmp_path / "games.jsonl").read_text()
        (tmp_path / "other/games.jsonl").write_text(backup.replace('"version":2,', '"version":9,'))
        with pytest.raises(AssertionError, match="Nothing was imported"):
            page.section("Repair one game").run(
                tmp_path / "other", GREED_REDIS_URL=old.url, ID=table.id
            )
        assert old.client.exists(log)
        run("Repair one game")
        assert table.game() == game
        assert table.get("/log").status_code == 200
