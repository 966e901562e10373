"""The reference pages list what the code has."""

import re

import click

from greed.api.problems import CODES
from greed.cli.main import main
from greed.games.jobs import QUEUES
from greed.settings import DEFAULT_RATES, read_settings
from tests.docs.pages import Page
from tests.support.processes import ROOT
from tests.support.spec import SPEC


def rows(name, section):
    """Return the cells of each row in the section's tables, without their headers."""
    text = Page(f"docs/reference/{name}.md").section(section).text
    body = re.sub(r"^\|.*\n\| ---.*\n", "", text, flags=re.M)
    return [line[1:-1].split("|") for line in body.splitlines() if line.startswith("|")]


def quoted(cell):
    return re.findall(r"`([^`]+)`", cell)


def test_the_settings_are_those_that_the_service_reads():
    read = set()

    class Environment(dict):
        def get(self, name, default=None):
            read.add(name)
            return default

    read_settings(Environment())
    assert {name for row in rows("settings", "Settings") for name in quoted(row[0])} == read


def test_the_rate_limits_have_their_defaults():
    listed = {
        quoted(name)[0]: f"{amount.strip().replace(',', '')}/minute"
        for name, amount, _ in rows("settings", "Rate limits")
    }
    assert listed == DEFAULT_RATES


def test_every_error_code_is_listed_under_its_status():
    listed = {
        code: int(status[:4]) for status, codes in rows("api", "Errors") for code in quoted(codes)
    }
    assert listed == {name: code.status for name, code in CODES.items()}


def test_every_route_is_listed():
    """A row may give a route by its last part alone. The accounts' routes have their own page."""
    listed = " ".join(row[0] for row in rows("api", "Routes"))
    listed += Page("docs/reference/accounts.md").text
    paths = [path for path in SPEC["paths"] if path.startswith("/v1") and not path.endswith("}")]
    assert [path for path in paths if f"/{path.rpartition('/')[2]}`" not in listed] == []


def test_every_command_is_listed():
    listed = {name for row in rows("commands", "Commands") for name in quoted(row[0])}
    assert listed == {f"greed {name}" for name in main.list_commands(click.Context(main))}


def test_every_queue_is_listed():
    assert {quoted(row[1])[0] for row in rows("operations", "Workers")} == set(QUEUES)


def test_every_metric_is_listed():
    source = (ROOT / "service/greed/api/metrics.py").read_text()
    listed = {name for row in rows("operations", "Metrics") for name in quoted(row[0])}
    assert set(re.findall(r'"(greed_\w+)"', source)) - listed == set()
