"""Running `greed arena`."""

import json
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from greed.cli.arena.command import arena

# -P keeps the current folder off the path, as it is for the installed command.
COMMAND = [sys.executable, "-P", "-m", "greed", "arena"]


def working_in(folder):
    """Work in `folder` for a fixture, and afterwards forget the modules imported from it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(sys, "path", [*sys.path])
        yield folder
    for module in folder.glob("*.py"):
        sys.modules.pop(module.stem, None)


def run(arguments):
    return CliRunner().invoke(arena, shlex.split(arguments), catch_exceptions=False)


def run_in_subprocess(arguments):
    return subprocess.run([*COMMAND, *shlex.split(arguments)], capture_output=True, text=True)


def results(arguments):
    result = run(f"--jobs 1 --json {arguments}")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def saved_logs(folder, games):
    """Return the logs that `--logs folder` saved, in the order of their games."""
    return [json.loads((folder / f"{game}.json").read_text()) for game in range(games)]
