"""The benchmarks use the service's inner modules, so a change to those can break them unnoticed."""

import re
import subprocess
import sys

import pytest

from benchmarks.interfaces import COMMANDS, ROUTES
from greed.cli.main import main
from tests.support.processes import ROOT, environment
from tests.support.spec import operations

pytestmark = [pytest.mark.processes, pytest.mark.redis]


@pytest.mark.toolchain  # Those that solve games need numba.
def test_every_benchmark_can_be_imported():
    modules = [f"benchmarks.{path.stem}" for path in ROOT.glob("benchmarks/[a-z]*.py")]
    command = [sys.executable, "-c", f"import {', '.join(modules)}"]
    run = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_the_benchmark_of_moves_plays_its_games_and_reports_a_ratio():
    command = [sys.executable, "-m", "benchmarks", "throughput", "--rounds", "1"]
    run = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert re.search(r"ratio \d+\.\d\dx", run.stdout)


def test_every_route_and_command_has_a_case_in_the_benchmarks():
    assert {name.split()[0] for name in ROUTES} == operations().keys()
    assert {name.split()[0] for name in COMMANDS} == {"--help", *main.list_commands(None)}
