"""`greed review`."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from greed.ai.levels import next_action
from greed.cli.review.command import review
from greed.games.codec import entry_to_json
from greed.games.replay import LOG_FORMAT
from greed.rules.actions import Bank, Create, NewPlayer, Play, Record
from greed.rules.house_rules import HouseRules
from tests.ai.games import Match
from tests.support.arena import results, saved_logs
from tests.support.client import ADA, BOB, Client, ok
from tests.support.processes import GREED
from tests.support.table import RulesTable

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


def log_of(*players, rules=None, finished=True):
    """A player is an AI's name, or its name and level."""
    pairs = [(each, "easy") if isinstance(each, str) else each for each in players]
    seats = tuple(NewPlayer("ai", name, level=level) for name, level in pairs)
    match = Match(Create(seats, rules or HouseRules(500)))
    while finished and match.game.turn:
        match.do(next_action(match.game))
    return encoded(match.log)


def encoded(entries, game_id=None):
    events = list(map(entry_to_json, entries))
    events[0]["game_id"] = game_id or events[0]["game_id"]
    return msgspec.json.encode({"format": LOG_FORMAT, "events": events})


def with_real_dice(number, *people):
    """Seat 0 enters its dice, leaves points behind and wins. Seat 1 enters only a total."""
    table = RulesTable([NewPlayer("human", **each) for each in people], real_dice=True, target=500)
    table.roll("$$$GDD")
    table.do(Play(0, Bank((0, 1, 2))))
    table.do(Play(1, Record(100)))
    return encoded(table.log, f"f{number:031x}")


def totals(*logs):
    """Each player's games, wins and mistakes, by their label."""
    shown = run("-", input=b"\n".join(logs), env={"COLUMNS": "200"}).stdout
    lines = shown.split("All games")[1].splitlines()[1:]
    found = filter(None, (re.match(r" (.+?) +(\d+) +(\d+) +(no data|\S+%)", it) for it in lines))
    return {row[1]: (int(row[2]), int(row[3]), row[4]) for row in found}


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
        ("a;=1+1;", "a;'=1+1;"),
        ('a; "@A1,-1|+1', "a;' \"@A1,'-1|'+1"),
        ('"=1+1', "'\"=1+1"),
        ("a;\N{FULLWIDTH EQUALS SIGN}1", "a;'\N{FULLWIDTH EQUALS SIGN}1"),
        *((name, name) for name in ['Zoë "李", Jr', "2 Cool", "Nancy", "Mary-Ann; Jr"]),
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
    sources = [*[str(arena[0])] * 4, str(EXPORT)]
    command = [sys.executable, "-m", "greed", "review", "--csv", "--jobs", "2", *sources]
    together = subprocess.run(command, capture_output=True, check=True)
    assert together.stdout == run("--csv", *sources).stdout_bytes


def test_each_game_counts_once_however_many_copies_there_are(arena, tmp_path):
    log = json.loads((arena[0] / "0.json").read_bytes())
    (tmp_path / "game.json").write_text(json.dumps(log))
    (tmp_path / "game (1).json").write_text(json.dumps(log, indent=0, sort_keys=True))
    for name in ("monday.jsonl", "tuesday.jsonl"):
        shutil.copy(EXPORT, tmp_path / name)
    result = run("--json", tmp_path)
    assert len(result.stdout.splitlines()) == 4
    assert result.stderr == "Reviewed 4 games. Skipped 4 copies. Skipped 1 that had not finished.\n"


def test_two_logs_that_share_an_id_and_differ_are_named(tmp_path):
    for name in ("Bob", "Cy"):
        (tmp_path / f"{name}.json").write_bytes(with_real_dice(1, {"name": "Ada"}, {"name": name}))
    result = run("--json", tmp_path, status=1)
    assert len(result.stdout.splitlines()) == 1
    assert re.search(r"Cy.json: Game f0+1 is also in .*Bob.json, with other events", result.stderr)


def test_players_have_a_row_each_as_in_the_standings():
    ada, device = "a" * 32, "d" * 32
    found = totals(
        with_real_dice(1, {"name": "Sam", "ref": "one"}, {"name": "Ada", "account": ada}),
        with_real_dice(2, {"name": "Sam", "ref": "two"}, {"name": "Adele", "account": ada}),
        with_real_dice(3, {"name": "Kim", "account": device}, {"name": "Lee", "account": device}),
        log_of(("Claude", "easy"), ("Claude 2", "easy")),
        log_of(("Claude", "normal"), ("Claude 2", "normal")).replace(b'"game"', b'"other"'),
    )
    assert {label: games for label, (games, _, _) in found.items()} == {
        **dict.fromkeys(["Sam (ref one)", "Sam (ref two)", "Kim", "Lee"], 1),
        "Adele": 2,
        "Claude (easy)": 1,
        "Claude (normal)": 1,
    }


def test_a_player_who_entered_only_totals_has_no_data_on_mistakes():
    ada, bob, cy = ({"name": name} for name in ("Ada", "Bob", "Cy"))
    alone = totals(with_real_dice(1, ada, bob), with_real_dice(2, ada, cy))
    assert alone["Bob"] == (1, 0, "no data")
    mixed = totals(with_real_dice(1, ada, bob), with_real_dice(2, bob, ada))
    assert mixed["Ada"] == (2, 1, alone["Ada"][2])
    assert alone["Ada"][2] != "0.0%"
    assert re.search("Bob .* no data", run("-", input=with_real_dice(1, ada, bob)).stdout)


def test_the_csv_says_who_played_and_how_the_game_ended(tmp_path):
    ada = {"name": "Ada", "ref": "=1\n=2\t=3;=4", "account": "a" * 32}
    (path := tmp_path / "a;=1.json").write_bytes(with_real_dice(1, ada, {"name": "Bob"}))
    [row], [made] = rows(path), reviews(path)
    assert float(row["luck"]) == pytest.approx(made["players"][0]["luck"])
    assert {
        "ref": "'=1\\n=2\\t=3;'=4",
        "account": "a" * 32,
        "level": "",
        "result": "1",
        "final_score": "600",
        "time": "2027-01-15T08:00:00.000Z",
        "source": f"{tmp_path}/a;'=1.json",
    }.items() <= row.items()
    assert {row["level"] for row in rows("-", input=log_of("Ada", "Bob"))} == {"easy"}


def test_standard_input_may_have_a_log_on_each_line(arena):
    first, second = ((arena[0] / f"{number}.json").read_bytes().strip() for number in (0, 1))
    result = run("--json", "-", input=b"\n".join([first, first[:99], b"", second]), status=1)
    assert len(result.stdout.splitlines()) == 2
    assert "standard input, line 2: The log is not valid JSON" in result.stderr
    assert run("--json", "-", input=b"").stderr == "Reviewed 0 games.\n"
    other = run("--json", "-", input=b"{}\n" * 1000, status=1).stderr
    assert "stopped at line 21: these are not Greed logs" in other


@pytest.mark.processes
def test_a_log_from_a_pipe_is_reviewed_before_the_next_one_comes(arena):
    command, pipe = [*GREED, "review", "--json", "-"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as process, closing(process.stdin):
        for log in saved_logs(arena[0], 2):
            process.stdin.write(json.dumps(log).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["game_id"] == log["events"][0]["game_id"]
    assert process.returncode == 0


def test_a_line_that_would_fill_the_memory_is_named_and_skipped(arena):
    lines = EXPORT.read_bytes().splitlines()
    bloated = b'{"events":[' + b"{}," * 2_000_000 + b"{}]}"
    result = run("--json", "-", input=b"\n".join([lines[0], bloated, *lines[1:]]), status=1)
    assert "line 2: The line has more commas and brackets" in result.stderr
    assert "Reviewed 3 games." in result.stderr
    log = (arena[0] / "0.json").read_bytes()
    assert len(reviews("-", input=b"{}," * 2_000_000 + b"\n" + log, status=1)) == 1


@pytest.mark.processes
@pytest.mark.parametrize("command", [["review", "--csv"], ["review"], ["replay"]])
def test_a_full_disk_is_reported_in_one_line(arena, command, tmp_path):
    limited = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh", *GREED, *command, arena[0] / "0.json"]
    with (tmp_path / "out").open("wb") as out:
        done = subprocess.run(limited, stdout=out, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (
        1,
        b"Error: Cannot write the output: File too large.\n",
    )
