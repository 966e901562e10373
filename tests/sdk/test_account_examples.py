"""bot.py and community.py, against a real service."""

import json
import re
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

    def replies(self):
        return [line for line in self.lines() if not line.startswith("@")]

    def write(self, line):
        before = len(self.replies())
        print(line, file=self.process.stdin, flush=True)
        return eventually(lambda: self.replies()[before:])[0]

    def hears(self, line, times=1):
        eventually(lambda: self.lines().count(line) >= times)


@pytest.fixture
def running(python_checkout, server, tmp_path):
    @contextmanager
    def running(name):
        output = tmp_path / "output"
        with (
            output.open("w") as log,
            python_checkout.start(f"{name}.py", server.url, stdout=log) as process,
        ):
            try:
                yield Program(process, output)
            finally:
                process.kill()

    return running


@pytest.mark.parametrize("name", ["bot", "community"])
def test_it_stops_at_a_404(python_checkout, server, name):
    (python_checkout.folder / f"build/{name}.json").unlink(missing_ok=True)
    check_it_stops_at_a_404(lambda url: python_checkout.attempt(f"{name}.py", url), server, "/v1/")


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
        with running("bot") as bot:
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
        with running("bot"):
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
        with running("bot"):  # With a cursor that has expired.
            play_against_the_bot(again, 0)
            play_against_the_bot(late, 1)


def take_a_turn(chat, member):
    rolled = chat.write(f"{member}: roll")
    if best := re.search("best to keep (.*)", rolled):
        assert re.search(f"{member} [1-9]", chat.write(f"{member}: bank {best[1]}"))


def test_the_community_keeps_only_its_key_and_a_cursor(running, python_checkout):
    file = python_checkout.folder / "build/community.json"
    with running("community") as chat:
        assert chat.write("ada: roll") == "ada has no game"
        assert chat.write("ada: play bob") == "playing: ada 0, bob 0"
        chat.hears("@ada your turn")
        assert "turn" in chat.write("bob: roll")
        assert chat.write("ada: roll x").startswith("Write a name")
        take_a_turn(chat, "ada")
        chat.hears("@bob your turn")
        eventually(lambda: json.loads(file.read_text())["after"] == 4)
    assert json.loads(file.read_text()).keys() == {"key", "after"}

    with running("community") as chat:
        take_a_turn(chat, "bob")
        assert chat.write("ada: resign").startswith("finished")
        chat.hears("@bob game finished")
        assert "@bob your turn" not in chat.lines()
        assert chat.write("ada: rematch") == "waiting: open 0, ada 0"
        chat.hears("@bob challenged")
        assert chat.write("bob: rematch") == "playing: bob 0, ada 0"
        chat.hears("@bob your turn")
        top = eventually(lambda: chat.write("bob: top").removeprefix("top: "))
        assert sorted(top.split(", ")) == ["ada won 0 of 1", "bob won 1 of 1"]
