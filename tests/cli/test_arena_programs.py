"""Programs in the arena, and Python policies that are run as programs."""

import json
import shlex
import signal
import subprocess
from contextlib import closing, suppress

import psutil
import pytest

from greed.ai.arena import BotError
from greed.cli.arena.program import Process
from tests.support.arena import COMMAND, results, run, working_in
from tests.support.client import ok
from tests.support.processes import eventually

pytestmark = pytest.mark.processes

ANSWER = r"""printf '%s\n' "$line" | sed 's/.*"legal_moves":\[\([^}]*}\).*/\1/'"""
PLAYS = f"while read -r line; do {ANSWER}; done"
# The child, whose id is noted too, outlives its parent unless it is killed.
NOTES_IDS = "sleep 300 </dev/null >/dev/null 2>&1 & echo $$ $! >> ids"
SHORT = "--target 500 --no-mistakes"

POLICIES = """
import os, time
from greed import legal_moves

def chats(position): print("hm"); return legal_moves(position)[0]
def raises(position): return 1 / 0
def dies(position): os.kill(os.getpid(), 9)
def forgets(position): pass
def hangs(position): time.sleep(300)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path):
    (tmp_path / "my_policies.py").write_text(POLICIES)
    (tmp_path / "unfinished.py").write_text("def play(:")
    yield from working_in(tmp_path)


def program(folder, script):
    (folder / "bot.sh").write_text(f"{NOTES_IDS}\n{script}\n")
    return "'sh bot.sh'"


def noted(folder):
    path = folder / "ids"
    return list(map(int, path.read_text().split())) if path.exists() else []


def is_running(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def assert_all_end(pids):
    assert pids
    eventually(lambda: not any(map(is_running, pids)))


def test_a_program_plays_as_the_same_policy_does_however_much_it_says_on_stderr(folder):
    chatty = f"while read -r line; do head -c 200000 /dev/zero >&2; {ANSWER}; done; touch ended"
    arguments = "easy --games 4 --target 1000"
    reports = [
        results(f"{player} {arguments}")
        for player in (
            program(folder, chatty),
            "my_policies:chats",
            "my_policies:chats --on-error forfeit",
        )
    ]
    first, *others = (report["players"][0] | {"name": ""} for report in reports)
    assert others == [first, first]
    assert first["mistakes"] > 0
    assert len(noted(folder)) == 2
    assert (folder / "ended").exists()
    assert_all_end(noted(folder))


def test_a_programs_line_less_its_legal_moves_is_a_body_for_advice(folder, fake):
    results(
        f"{program(folder, f'tee lines | {PLAYS}')} easy --games 2 --preset farkle {SHORT}"
        " --opening-score 0"
    )
    positions = list(map(json.loads, (folder / "lines").read_text().splitlines()))
    assert any("final_round" in position for position in positions)
    for position in positions:
        legal = position.pop("legal_moves")
        advised = ok(fake.api.post("/v1/advice", json=position))["moves"]
        assert sorted((m["set_aside"], m["then"]) for m in advised) == sorted(
            (m["set_aside"], m["then"]) for m in legal
        )


@pytest.mark.parametrize(
    ("misdeed", "words"),
    [
        ("echo hello", "answered 'hello', which is not a move"),
        (r"printf '\377\n'", "not a move"),
        ("""echo '{"set_aside": [0.5], "then": "bank"}'""", "Expected `int`"),
        ("""echo '{"set_aside": [9], "then": "bank"}'""", "run from 0 to 5"),
        ("yes", "more than one line"),
        ("cat /dev/zero", "over 65,536 bytes"),
        ("exec >&-; sleep 300", "closed its output"),
        ("exit 3", "exited with status 3"),
        ("kill -9 $$", "killed by signal 9"),
    ],
)
def test_an_error_forfeits_one_game_and_the_program_is_started_again(folder, misdeed, words):
    once = f"if mkdir once; then read -r line; {misdeed}; fi; {PLAYS}"
    player = results(f"{program(folder, once)} easy --games 3 {SHORT}")["players"][0]
    [forfeit] = player["forfeited"]
    assert words in forfeit["reason"]
    assert (forfeit["game"], len(forfeit["position"]["roll"]), player["games"]) == (0, 6, 3)
    assert len(noted(folder)) == 4
    assert_all_end(noted(folder))


@pytest.mark.parametrize("stalling", ["sleep 300", "printf '{'; sleep 300", "yes >&2"])
def test_only_the_first_move_has_the_time_to_start_and_a_late_one_forfeits(folder, stalling):
    bot = program(folder, f"sleep 0.2; read -r line; {ANSWER}; read -r line; {stalling}")
    player = results(f"{bot} easy --games 2 --move-seconds 0.1 --no-mistakes")["players"][0]
    reasons = [forfeit["reason"] for forfeit in player["forfeited"]]
    assert [reason.startswith("did not answer in 0.1 s.") for reason in reasons] == [True, True]
    assert_all_end(noted(folder))


def test_a_program_that_closes_its_input_forfeits(folder):
    bot = program(folder, f"read -r line; exec <&-; {ANSWER}; sleep 300")
    [forfeit] = results(f"{bot} easy --games 1 --no-mistakes")["players"][0]["forfeited"]
    assert forfeit["reason"] == "closed its input."


def test_a_line_that_was_not_asked_for_is_an_error(folder):
    script = "read -r _; echo one; until [ -e go ]; do sleep 0.01; done; echo two; touch said; cat"
    with closing(Process(["sh", "-c", script])) as process:
        assert process.ask(b"\n", 30) == b"one"
        (folder / "go").touch()
        eventually((folder / "said").exists)
        with pytest.raises(BotError, match="not asked for: 'two'"):
            process.ask(b"\n", 30)


def test_a_full_pipe_is_an_error_and_does_not_block():
    with closing(Process(["sleep", "300"])) as process, pytest.raises(BotError, match="not read"):
        process.ask(b" " * 2**21, 30)


def test_a_program_that_never_moves_is_given_up(folder):
    player = results(f"{program(folder, 'exit 1')} optimal --games 8 --no-mistakes")["players"][0]
    assert (player["forfeits"], len(noted(folder))) == (8, 6)
    assert "not started again" in player["forfeited"][-1]["reason"]


def test_a_programs_text_stays_text():
    bot = r"""sh -c 'read -r _; printf "\033[2J[red]" >&2; printf "\033[1A\n"' """ + "\x1b[0m"
    result = run(f"{shlex.quote(bot)} easy --games 1")
    assert "| \\x1b[2J[red]" in result.output
    assert "answered '\\x1b[1A'" in result.output
    assert "\\x1b[0m" in result.output


def test_no_python_policy_stops_a_round_robin():
    faults = {
        "my_policies:raises": "ZeroDivisionError",
        "my_policies:dies": "killed by signal 9",
        "my_policies:forgets": "returned None",
        "unfinished:play": "SyntaxError",
    }
    report = results(f"{' '.join(faults)} --round-robin --games 2 {SHORT}")
    for player, words in zip(report["players"], faults.values(), strict=True):
        assert player["games"] == 6
        assert words in player["forfeited"][0]["reason"] + player["forfeited"][0]["stderr"]


@pytest.mark.parametrize(("flag", "status"), [("", 1), ("--round-robin", 0)])
def test_a_python_policy_can_be_timed(flag, status):
    result = run(f"my_policies:hangs easy --games 1 --move-seconds 0.2 --start-seconds 0 {flag}")
    assert result.exit_code == status
    assert "did not answer in 0.2 s" in result.output


def test_a_programs_error_can_stop_the_run(folder):
    result = run(f"{program(folder, 'echo oops >&2; exit 3')} easy --jobs 1 --on-error stop")
    assert result.exit_code == 1
    assert "exited with status 3.\nThe position: " in result.stderr
    assert "oops" in result.stderr


@pytest.mark.parametrize(
    ("how", "jobs"),
    [(signal.SIGINT, 1), (signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGKILL, 2)],
)
def test_no_process_outlives_the_arena(folder, how, jobs):
    program(folder, "trap '' INT TERM HUP; read -r line; echo $$ >> ids; sleep 300")
    command = [*COMMAND, "sh bot.sh", "easy", f"--jobs={jobs}", "--start-seconds=200"]
    with subprocess.Popen(command) as arena:
        try:
            eventually(lambda: len(noted(folder)) == 3 * jobs)
            family = [child.pid for child in psutil.Process(arena.pid).children(recursive=True)]
            arena.send_signal(how)
            assert arena.wait(30) == (1 if how == signal.SIGINT else -how)
        finally:
            arena.kill()
    assert_all_end(family)
