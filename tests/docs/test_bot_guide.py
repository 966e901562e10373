"""The code in docs/guides/bot.md, run as it stands."""

import json
import runpy
import shutil

import pytest

from greed import Position
from greed.cli.arena.protocol import position_line
from tests.docs.pages import Page
from tests.support.arena import results, run_in_subprocess, working_in
from tests.support.needs import need

PAGE = Page("docs/guides/bot.md")


@pytest.fixture
def folder(tmp_path):
    PAGE.save_files(tmp_path)
    yield from working_in(tmp_path)


@pytest.mark.toolchain
def test_the_commands_print_what_the_guide_shows(tmp_path):
    need(shutil.which("node"), "node is not installed")
    assert "node bot.js" in PAGE.run(tmp_path)
    assert len(list(tmp_path.glob("games/*.json"))) == 30


@pytest.mark.processes
@pytest.mark.usefixtures("folder")
def test_the_policy_has_the_same_results_in_any_number_of_processes():
    arguments = "mine:play easy --games 110 --target 500"
    assert json.loads(run_in_subprocess(f"{arguments} --jobs 2 --json").stdout) == results(
        arguments
    )


@pytest.mark.toolchain
@pytest.mark.usefixtures("folder")
def test_the_program_plays_as_the_policy_does():
    need(shutil.which("node"), "node is not installed")
    policy, program = (
        results(f"{bot} easy --games 4")["players"][0] for bot in ("mine:play", "'node bot.js'")
    )
    assert program == policy | {"name": "node bot.js"}


def test_the_position_is_what_a_program_is_sent():
    position = Position((4000, 4800), 0, 900, ("g", "r", "r"), leader=1)
    assert json.loads(PAGE.blocks("json")[0]) == json.loads(position_line(position))


@pytest.mark.toolchain
@pytest.mark.filterwarnings("error")
def test_the_environment_passes_gymnasiums_checker_and_plays_to_the_end(folder):
    from gymnasium.utils.env_checker import check_env

    env = runpy.run_path(str(folder / "env.py"))["GreedEnv"]()
    check_env(env, skip_render_check=True)
    rewards = set()
    for seed in range(12):
        (_, info), over = env.reset(seed=seed), False
        while not over:
            last_legal = info["action_mask"].nonzero()[0][-1]
            observation, reward, over, _, info = env.step(last_legal)
            assert observation in env.observation_space
        assert reward == (observation[0] > observation[1])
        rewards.add(reward)
    assert rewards == {0, 1}
