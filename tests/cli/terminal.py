"""Runs `greed play` in this process, with the answers typed on its standard input."""

import re

from click.testing import CliRunner

from greed.cli.main import main


def play(*arguments, typed=(), **env):
    answers = "".join(f"{answer}\n" for answer in typed)
    env = {"FORCE_COLOR": None, "NO_COLOR": None, "COLUMNS": "100", **env}
    return CliRunner().invoke(
        main, ["play", *arguments], input=answers, env=env, catch_exceptions=False
    )


def path_in(output):
    """Return the API path of the first game that the output links to."""
    return "/v1/games/" + re.search(r"#game=([\w-]+)", output)[1]
