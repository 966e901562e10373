"""The league example, against a real service."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sdk.guides import guide_in
from tests.support.accounts import Holder
from tests.support.client import ok
from tests.support.processes import ROOT, environment, eventually

PROGRAM = """\
import json, sys
for line in sys.stdin:
    moves = json.loads(line)["legal_moves"]
    print(json.dumps(next(m for m in moves if m["then"] == "bank" and m["turn_points"] > 0)))
    open("asked", "a").write(line)
"""
POLICIES = """\
from greed import Move, advise

def best(position):
    return advise(position).moves[0]

def cheat(position):
    return Move((0, 0), "bank")
"""


def test_the_guide_prints_what_it_shows(server, tmp_path):
    output = guide_in(tmp_path, "league").run(tmp_path, server.url)
    assert "forfeits" not in output


def test_it_seats_people_and_each_kind_of_bot_and_cancels_only_the_absent(server, api, tmp_path):
    (tmp_path / "bots.py").write_text(POLICIES)
    (tmp_path / "bot.py").write_text(PROGRAM)
    host, ada, bob = Holder(api), Holder(api, "Ada"), Holder(api, "Bob")
    members = ["bots:best", "bots:cheat", "python bot.py", f"Ada={ada.id}", f"Bob={bob.id}"]
    command = [sys.executable, ROOT / "openapi/examples/league.py", "spring", *members]
    settings = environment(GREED_KEY=host.key, no_proxy="*")
    settings["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{settings['PATH']}"
    with subprocess.Popen(
        [*command, "--url", server.url, "--join-seconds", "8"],
        cwd=tmp_path,
        env=settings,
        stdout=subprocess.PIPE,
        text=True,
    ) as league:
        try:
            eventually(lambda: len(ada.games(asked=True)) == 4)
            for game_id in ada.games(asked=True):
                if ok(ada.post(f"/v1/games/{game_id}/join", name="Ada"))["game"]["turn"]:
                    ada.post(f"/v1/games/{game_id}/resign")
            output = league.communicate(timeout=200)[0]
        finally:
            league.kill()
    assert league.returncode == 0
    game_id = re.search(f"{re.escape(server.url)}/#league=(.+)", output)[1]
    assert len(ok(api.get(f"/v1/games/{game_id}/standings"))["standings"]) == 4
    assert output.count("because Bob did not join") == 4
    assert set(re.findall("(.*) forfeits", output)) == {"bots:cheat"}
    rows = {name: int(games) for name, games in re.findall(r"(?m)^(.+?) +(\d) +\d  ", output)}
    assert rows == {"bots:best": 3, "bots:cheat": 3, "python bot.py": 3, "Ada": 3}
    assert re.search(r"bots:best +3 +[23]  0.0%", output)
    line = json.loads((tmp_path / "asked").read_text().splitlines()[0])
    assert line["rules"]["target"] == 5000
    assert line["legal_moves"][0].keys() >= {"set_aside", "then", "turn_points", "dice_left"}


@pytest.mark.parametrize(
    ("member", "cause"),
    [
        ("Bob=null", "Bob=null is not NAME=ACCOUNT_ID"),
        ("bots", "It is not a function"),
        ("bots:bset", "no attribute 'bset'"),
        ("./bots.js", "There is no program ./bots.js"),
        (f"Bob={'0' * 32}", f"Bob={'0' * 32}. players.1.account: No account has this id"),
    ],
)
def test_a_mistyped_member_is_named_and_no_game_is_played(server, api, tmp_path, member, cause):
    (tmp_path / "bots.py").write_text(POLICIES)
    host, ada = Holder(api), Holder(api, "Ada")
    members = ["bots:best", "easy", f"Ada={ada.id}", member]
    league = subprocess.run(
        [sys.executable, ROOT / "openapi/examples/league.py", "x", *members, "--url", server.url],
        cwd=tmp_path,
        env=environment(GREED_KEY=host.key, no_proxy="*"),
        capture_output=True,
        text=True,
        timeout=60,
        check=False,
    )
    assert league.returncode != 0
    assert cause in league.stderr
    eventually(lambda: host.games() == host.games(status="finished"))
    for game_id in host.games():
        assert ok(api.get(f"/v1/games/{game_id}"))["winner"] is None


def test_ctrl_c_strands_no_game_and_a_second_run_plays_only_what_is_missing(server, api, tmp_path):
    (tmp_path / "bots.py").write_text(POLICIES)
    host, ada = Holder(api), Holder(api, "Ada")

    def league(*more):
        command = [sys.executable, ROOT / "openapi/examples/league.py", "x", "--url", server.url]
        return subprocess.Popen(
            [*command, "bots:best", "easy", *more],
            cwd=tmp_path,
            env=environment(GREED_KEY=host.key, no_proxy="*"),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def starters():
        eventually(lambda: host.games() == host.games(status="finished"))
        games = [ok(api.get(f"/v1/games/{game_id}")) for game_id in host.games()]
        return [game["players"][0]["kind"] for game in games if game["winner"] is not None]

    with league(f"Ada={ada.id}") as interrupted:
        assert interrupted.stdout.readline().startswith("Follow the table")
        interrupted.send_signal(signal.SIGINT)
        output = interrupted.communicate(timeout=100)[0]
    assert (interrupted.returncode, output.count("Ada did not join")) == (0, 2), output
    assert starters() == ["human"]

    with league("--rounds", "2") as killed:
        killed.stdout.readline()
        killed.kill()
    eventually(lambda: len(host.games()) == 4)
    for _ in range(2):
        with league("--rounds", "2") as again:
            assert re.search("bots:best +2 ", again.communicate(timeout=100)[0])
        assert starters() == ["ai", "human"]
