"""What `greed arena` reports: mistakes, logs and round robins."""

import statistics
from collections import Counter

import pytest
from click.testing import CliRunner

from greed.ai.review import review
from greed.cli.replay import replay
from greed.games.replay import replay_log
from tests.support.arena import results, run, saved_logs, working_in

# It takes the last dice of each face where legal_moves has the first, and fails when far behind.
CARELESS = """
from greed import Move, legal_moves

def play(position):
    if max(position.scores) - position.scores[position.seat] > 700:
        return Move((9,), "bank")
    move, places = legal_moves(position)[0], list(enumerate(position.roll))[::-1]
    faces, kept = [position.roll[at] for at in move.set_aside], []
    for at, face in places:
        if face in faces:
            faces.remove(face)
            kept.append(at)
    return Move(tuple(kept), move.then)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "careless.py").write_text(CARELESS)
    yield from working_in(tmp_path)


@pytest.mark.processes
@pytest.mark.parametrize("rivals", ["optimal", "normal optimal"])
def test_mistakes_are_those_of_the_saved_logs_reviews(folder, rivals):
    games = 6
    report = results(
        f"careless:play {rivals} --games {games} --target 1500 --on-error forfeit --logs logs"
    )
    reviews = [review(replay_log(log).entries) for log in saved_logs(folder / "logs", games)]
    assert report["exact"] == reviews[0].exact
    players = report["players"]
    for index, player in enumerate(players):
        seats = [(index - game) % len(players) for game in range(games)]
        lost = [each.players[seat].mistakes for each, seat in zip(reviews, seats, strict=True)]
        mean, reach = statistics.mean(lost), 2.571 * statistics.stdev(lost) / games**0.5
        assert player["mistakes"] == pytest.approx(mean, abs=1e-9)
        assert player["mistakes_interval"] == pytest.approx(
            [max(0, mean - reach), mean + reach], abs=1e-9
        )
    decisions = [
        decision
        for game, each in enumerate(reviews)
        for decision in each.decisions
        if decision.seat == -game % len(players)
    ]
    worst, listed = max(decisions, key=lambda decision: decision.cost), players[0]["costliest"][0]
    assert listed["cost"] == pytest.approx(worst.cost)
    assert listed["position"]["roll"] == list(worst.roll)
    assert listed["best"]["set_aside"] == list(worst.best.set_aside)
    assert listed["played"]["win_probability"] == pytest.approx(worst.played.win_probability)

    assert 0 < players[0]["forfeits"] < games
    forfeited = players[0]["forfeited"][0]["game"]
    told = CliRunner().invoke(replay, [f"logs/{forfeited}.json"])
    assert told.exit_code == 0
    assert "resign" in told.stdout


def test_the_table_keeps_the_columns_and_the_wins_of_release_1_0():
    assert run("optimal normal --games 60 --no-mistakes").stdout == (
        "player         wins    share  95% interval\n"
        "optimal          39   65.00%  52.36% to 75.83%\n"
        "normal           21   35.00%  24.17% to 47.64%\n"
    )
    plain = run("optimal normal --games 60")
    assert [row.split()[:2] for row in plain.stdout.splitlines()] == [
        ["player", "wins"],
        ["optimal", "39"],
        ["normal", "21"],
    ]
    assert "Costliest moves of normal" in plain.stderr
    assert "Costliest moves of normal" in run("optimal normal --games 2 --show 3").stdout


def test_the_report_says_when_mistakes_are_estimates():
    assert "Mistakes are estimates" in run("easy easy --games 1 --opening-score 300").stderr
    assert "estimates" not in run("easy easy --games 1").output


def test_a_round_robin_gives_each_of_a_pair_the_first_seat_as_often(folder):
    players = ["easy"] * 8 + ["optimal"]
    report = results(f"{' '.join(players)} --round-robin --games 1 --target 500 --logs .")
    assert report["games"] == 72
    assert [player["games"] for player in report["players"]] == [16] * 9
    wins = Counter()
    for lineup in report["lineups"]:
        wins.update(dict(zip(lineup["players"], lineup["wins"], strict=True)))
    assert [wins[index] for index in range(9)] == [p["wins"] for p in report["players"]]
    created = [log["events"][0] for log in saved_logs(folder, 72)]
    assert [event["players"][0]["level"] for event in created].count("optimal") == 8
    assert len({event["commitment"] for event in created}) == 72


def test_a_round_robin_is_listed_best_first_with_each_pairs_wins():
    arguments = "easy normal optimal --round-robin --games 10 --target 1000 --show 0 --jobs 1"
    report, rows = results(arguments), [row.split() for row in run(arguments).stdout.splitlines()]
    ranked = sorted(report["players"], key=lambda player: -player["wins"])
    assert [row[:2] for row in rows[1:4]] == [[p["name"], str(p["wins"])] for p in ranked]
    for rank, (row, player) in enumerate(zip(rows[-3:], ranked, strict=True)):
        assert (row[1], row.pop(2 + rank)) == (player["name"], "-")
        assert sum(map(int, row[2:])) == player["wins"]
