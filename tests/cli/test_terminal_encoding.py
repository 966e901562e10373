"""Commands keep working when the terminal's encoding lacks a letter of a name."""

import subprocess

import pytest

from tests.support.client import AI, Client
from tests.support.processes import GREED, ROOT, environment

pytestmark = pytest.mark.processes


def run(*arguments, encoding, typed=b""):
    env = environment(PYTHONIOENCODING=encoding)
    done = subprocess.run([*GREED, *arguments], input=typed, env=env, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode(encoding)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("ascii", r"Zo\xeb \u674e"), ("cp1252", r"Zoë \u674e"), ("utf-8", "Zoë 李")],
)
def test_replay_escapes_only_the_letters_that_the_terminal_lacks(encoding, name):
    output = run("replay", ROOT / "tests/fixtures/log-1.json", encoding=encoding)
    assert name in output
    assert "events follow the rules" in output


def test_play_escapes_them_too(server):
    table = Client(server.url).create(
        {"kind": "human", "name": "Zoë 李"}, AI, rules={"target": 500}
    )
    table.play_out()
    output = run("play", f"{server.url}/#game={table.id}", encoding="latin-1")
    assert r"Zoë \u674e" in output.partition("Review")[2]


def test_play_accepts_typed_bytes_that_the_encoding_lacks(server):
    assert "Zo?, Claude" in run(
        "play", server.url, "--guest", encoding="utf-8", typed=b"Zo\xeb\nq\n"
    )
