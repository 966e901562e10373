"""bot.py, against a real service."""

import json
from contextlib import contextmanager

import pytest

from tests.sdk.transcripts import check_it_stops_at_a_404
from tests.support.accounts import Holder
from tests.support.client import ADA, Client, Table, ok
from tests.support.processes import eventually

pytestmark = pytest.mark.toolchain


class Program:
    def __init__(self, process, output):
        self.process, self.output = process, output

    def lines(self):
        text = self.output.read_text()
        assert self.process.poll() is None, text
        return text.split("\n")[:-1]


@pytest.fixture
def running(python_checkout, server, tmp_path):
    @contextmanager
    def running():
        output = tmp_path / "output"
        with (
            output.open("w") as log,
            python_checkout.start("bot.py", server.url, stdout=log) as process,
        ):
            try:
                yield Program(process, output)
            finally:
                process.kill()

    return running


def test_it_stops_at_a_404(python_checkout, server):
    (python_checkout.folder / "build/bot.json").unlink(missing_ok=True)
    check_it_stops_at_a_404(lambda url: python_checkout.attempt("bot.py", url), server, "/v1/")


def play_against_the_bot(table, seat):
    game = table.game(wait=30, seat=seat)
    while game["status"] != "finished":
        assert game["turn"]["seat"] == seat
        table.play_turn()
        game = table.game(wait=30, seat=seat)
    assert game["reason"] == "highest_score"


def test_the_bot_plays_all_its_games_and_picks_up_after_a_restart(running, python_checkout, server):
    file = python_checkout.folder / "build/bot.json"
    with Client(server.url) as api:
        ada = Holder(api)
        with running() as bot:
            account = eventually(bot.lines)[0].split()[-1]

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
