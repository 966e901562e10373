"""A Python policy can import the modules that lie beside its file."""

import json

import pytest

from tests.support.arena import run_in_subprocess, working_in

pytestmark = pytest.mark.processes

POLICY = """
from greed import legal_moves
import helper

def play(position):
    from tools import late
    assert helper.OWNER == late.OWNER == {owner!r}
    return legal_moves(position)[0]
"""


@pytest.fixture
def folder(tmp_path):
    yield from working_in(tmp_path)


def write_policy(path, owner):
    (path.parent / "tools").mkdir(parents=True)
    path.write_text(POLICY.format(owner=owner))
    for module in "helper.py", "tools/late.py":
        (path.parent / module).write_text(f"OWNER = {owner!r}")


def forfeits(arguments):
    played = run_in_subprocess(f"--games 2 --target 500 --no-mistakes --json {arguments}")
    assert played.returncode == 0, played.stderr
    return [player["forfeits"] for player in json.loads(played.stdout)["players"]]


@pytest.mark.parametrize("flags", ["", "--on-error forfeit", "--games 101 --jobs 2"])
def test_a_module_beside_the_policy_comes_before_one_in_the_current_folder(folder, flags):
    write_policy(folder / "ada/ada.py", "Ada")
    (folder / "helper.py").write_text("OWNER = 'the teacher'")
    assert forfeits(f"ada/ada.py:play easy {flags}") == [0, 0]


@pytest.mark.parametrize(
    ("other", "flags"), [("bob/bot.py", ""), ("bob/bot.py", "--round-robin"), ("mine.py", "")]
)
def test_two_policies_each_get_their_own_helper_of_the_same_name(folder, other, flags):
    write_policy(folder / "ada/bot.py", "Ada")
    write_policy(folder / other, "Bob")
    assert forfeits(f"ada/bot.py:play {other}:play {flags}") == [0, 0]


def test_policies_that_are_kept_apart_still_have_no_time_limit(folder):
    write_policy(folder / "ada/bot.py", "Ada")
    write_policy(folder / "bob/bot.py", "Bob")
    (folder / "ada/helper.py").write_text("import time; time.sleep(2.1); OWNER = 'Ada'")
    assert forfeits("ada/bot.py:play bob/bot.py:play --start-seconds 0") == [0, 0]


def test_a_relative_import_works_and_a_neighbour_does_not_hide_the_arenas_modules(folder):
    write_policy(folder / "ada/bot.py", "Ada")
    (folder / "ada/main.py").write_text("from .bot import play")
    (folder / "ada/numpy.py").write_text("raise SystemExit")
    assert forfeits("ada/main.py:play easy --games 101 --jobs 2") == [0, 0]
