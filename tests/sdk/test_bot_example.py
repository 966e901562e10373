"""bot.py, against a real service."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.docs.pages import Page
from tests.sdk.guides import guide_in
from tests.sdk.transcripts import check_it_stops_at_a_404
from tests.support.accounts import Holder
from tests.support.client import ADA, Client, Table, ok
from tests.support.processes import ROOT, eventually

GUIDE = Page("docs/guides/bot.md").section("On a server")


@pytest.fixture
def running(server, tmp_path):
    """Starts the bot as its guide says, and yields a function that returns its output's lines."""
    guide_in(tmp_path, "bot")
    [command] = re.findall(r"`(python openapi/examples/bot.py .*?)`", GUIDE.text)

    @contextmanager
    def running():
        output = tmp_path / "output"
        output.write_text("")
        with GUIDE.started(tmp_path, server.url, script=f"{command} > output"):
            yield lambda: output.read_text().split("\n")[:-1]

    return running


def test_it_stops_at_a_404(server, tmp_path):
    def start(url):
        command = [sys.executable, ROOT / "openapi/examples/bot.py", tmp_path / "bot.json", url]
        return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    check_it_stops_at_a_404(start, server, "/v1/")


def play_against_the_bot(table, seat):
    game = table.game(wait=30, seat=seat)
    while game["status"] != "finished":
        assert game["turn"]["seat"] == seat
        table.play_turn()
        game = table.game(wait=30, seat=seat)
    assert game["reason"] == "highest_score"


def test_the_bot_plays_all_its_games_and_picks_up_after_a_restart(running, server, tmp_path):
    file = tmp_path / "bot.json"
    with Client(server.url) as api:
        ada = Holder(api)
        with running() as lines:
            account = eventually(lines)[0].split()[-1]

            def challenge():
                return ada.create({"kind": "open", "account": account}, ADA, rules={"target": 500})

            tables = [challenge() for _ in range(3)]
            for table in tables:
                assert table.game(wait=30, seat=1)["turn"]["number"] == 2
        assert file.stat().st_mode & 0o777 == 0o600

        tables[0].play_turn()
        tables.append(challenge())
        ok(challenge().move("cancel", 1))
        with running():
            for table in tables:
                play_against_the_bot(table, 1)
            again = Table(api, ok(ada.post(f"{tables[0].path}/rematch")) | {"invite": None})
            assert again.game(wait=30, seat=0)["status"] == "playing"

        again.play_turn()
        late = challenge()
        saved = json.loads(file.read_text())
        key = {"Authorization": f"Bearer {saved['key']}"}
        eventually(lambda: ok(api.get("/v1/account/games?asked=true", headers=key))["games"])
        file.write_text(json.dumps(saved | {"after": 10**6}))
        with running():  # With a cursor that has expired.
            play_against_the_bot(again, 0)
            play_against_the_bot(late, 1)
