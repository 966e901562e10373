"""`greed review`."""

import csv
import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from greed.ai.levels import next_action
from greed.cli.review.command import review
from greed.games.codec import to_wire
from greed.games.replay import LOG_FORMAT
from greed.rules.actions import Create, NewPlayer
from greed.rules.house_rules import HouseRules
from tests.ai.games import Match
from tests.support.arena import results, saved_logs
from tests.support.client import ADA, BOB, Client, ok

EXPORT = Path(__file__).parents[1] / "fixtures" / "export-2.jsonl"
GAMES = 12


def run(*arguments, status=0, **options):
    arguments = ["--jobs", "1", *map(str, arguments)]
    result = CliRunner().invoke(review, arguments, catch_exceptions=False, **options)
    assert result.exit_code == status, result.stderr
    return result


def reviews(*arguments, **options):
    return [json.loads(line) for line in run("--json", *arguments, **options).stdout.splitlines()]


def rows(*arguments, **options):
    text = run("--csv", *arguments, **options).stdout_bytes.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def log_of(*names, rules=None, finished=True):
    players = tuple(NewPlayer("ai", name, level="easy") for name in names)
    match = Match(Create(players, rules or HouseRules(500)))
    while finished and match.game.turn:
        match.do(next_action(match.game))
    return msgspec.json.encode({"format": LOG_FORMAT, "events": list(map(to_wire, match.log))})


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    """The folder of an arena's logs, and its report."""
    folder = tmp_path_factory.mktemp("logs")
    return folder, results(f"easy normal --games {GAMES} --target 1000 --logs {folder}")


def test_the_figures_equal_the_apis(server):
    with Client(server.url) as api:
        table = api.create(ADA, BOB, rules={"target": 1000, "carry_over": True})
        table.play_out()
        expected = ok(table.get("/review", wait=20))
    assert reviews(server.url + table.path) == [expected]
    assert [(int(row["version"]), float(row["cost"])) for row in rows(server.url + table.path)] == [
        (decision["version"], decision["cost"]) for decision in expected["decisions"]
    ]


def test_the_figures_equal_the_arenas(arena):
    folder, report = arena
    table = rows(folder)
    for player in report["players"]:
        lost = sum(float(row["cost"]) for row in table if row["name"].startswith(player["name"]))
        assert lost / GAMES == pytest.approx(player["mistakes"], abs=1e-9)
        assert lost > 0


def test_each_arena_log_has_its_own_id_and_a_folder_is_read_in_order(arena, tmp_path):
    ids = [log["events"][0]["game_id"] for log in saved_logs(arena[0], GAMES)]
    assert [made["game_id"] for made in reviews(arena[0])] == ids
    results(f"easy easy --games 1 --target 1000 --logs {tmp_path}")
    assert len({*ids, reviews(tmp_path)[0]["game_id"]}) == GAMES + 1


def test_a_bad_log_is_named_and_the_rest_go_on(arena, tmp_path):
    (tmp_path / "a.json").write_text("{")
    (tmp_path / "b.json").write_bytes(log_of("Ada", "Bob", finished=False))
    shutil.copy(arena[0] / "0.json", tmp_path / "C.JSON")
    (tmp_path / "._C.json").write_bytes(b"\0")
    (tmp_path / "empty").mkdir()
    result = run("--json", "missing", tmp_path / "empty", tmp_path, arena[0] / "1.json", status=1)
    assert len(result.stdout.splitlines()) == 2
    for said in (
        "missing: Cannot read",
        "empty: No .json",
        "a.json: The log is not valid JSON",
        "b.json: The game is not over",
        "Reviewed 2 games. Could not review 4",
    ):
        assert said in result.stderr


def test_an_export_gives_its_finished_games_and_names_a_bad_line_or_a_missing_end(tmp_path):
    result = run("--json", EXPORT)
    assert "Reviewed 3 games. Skipped 1 that had not finished." in result.stderr
    lines = EXPORT.read_text(encoding="utf-8").splitlines()
    lines[8] = lines[8][:-40]
    (tmp_path / "cut").write_text("\n".join(lines[:-1]), encoding="utf-8")
    said = run("--json", tmp_path / "cut", status=1).stderr
    assert "cut, line 9: The line is not valid JSON" in said
    assert "cut: The export is cut off" in said
    assert "Reviewed 2 games." in said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_people_save_them_give_the_same_reviews(arena, encoding):
    for path in arena[0] / "0.json", EXPORT:
        values = map(json.loads, path.read_text(encoding="utf-8").splitlines())
        text = "\n".join(json.dumps(value, indent=2, ensure_ascii=False) for value in values)
        assert reviews("-", input=text.replace("\n", "\r\n").encode(encoding)) == reviews(path)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ["=1+1", "+1", "-A1", "@SUM(A1)", "007", "1/2", "NA"]),
        ("\N{FULLWIDTH EQUALS SIGN}1", "'\N{FULLWIDTH EQUALS SIGN}1"),
        *((name, name) for name in ['Zoë "李", Jr', "2 Cool", "Nancy"]),
    ],
)
def test_a_name_stays_text_in_csv(name, cell):
    assert rows("-", input=log_of(name, "Bob"))[0]["name"] == cell


def test_the_readable_output_reports_each_game_and_then_each_player():
    shown = run("-", EXPORT, input=log_of("[bold]Ada", "Bob")).stdout
    each_game, totals = shown.split("All games")
    assert "[bold]Ada" in each_game
    assert "biggest mistakes" in each_game
    assert "[bold]Ada" in totals
    assert "banked a loss, costing 22.6%" in totals


@pytest.mark.processes
def test_several_processes_give_the_same_output_as_one(arena):
    sources = [str(arena[0])] * 5
    command = [sys.executable, "-m", "greed", "review", "--csv", "--jobs", "2", *sources]
    together = subprocess.run(command, capture_output=True, check=True)
    assert together.stdout == run("--csv", *sources).stdout_bytes
