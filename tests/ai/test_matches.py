"""Statistical checks over hundreds of games, which `greed arena` plays."""

import json
from collections import Counter

import numpy as np
import pytest

from greed import HouseRules, Position, advise
from greed.ai.margin import wilson_interval
from greed.ai.review import review
from greed.games.replay import replay_log
from tests.support.arena import run_in_subprocess, saved_logs

pytestmark = pytest.mark.processes


def play(arguments):
    played = run_in_subprocess(f"{arguments} --no-mistakes --json")
    assert played.returncode == 0, played.stderr
    return json.loads(played.stdout)


@pytest.mark.parametrize(("seats", "games"), [(2, 1200), (3, 600), (4, 300)])
def test_simulated_games_agree_with_the_table(seats, games, tmp_path):
    play(f"{'optimal ' * seats} --games {games} --target 500 --logs {tmp_path}")
    wins = Counter(log["events"][-1]["winner"] for log in saved_logs(tmp_path, games))
    advice = advise(Position((0,) * seats, 0, dice_left=6, rules=HouseRules(500)))
    for seat, chance in enumerate(advice.win_probabilities):
        low, high = wilson_interval(wins[seat], games)
        assert low < chance < high


@pytest.mark.parametrize("seats_each", [1, 2])
@pytest.mark.parametrize("levels", [("optimal", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below(seats_each, levels):
    players = play(f"{' '.join(levels * seats_each)} --games 200")["players"]
    assert wilson_interval(sum(player["wins"] for player in players[::2]), 200)[0] > 0.5


def test_luck_averages_nothing_even_for_a_poor_player(tmp_path):
    play(f"easy optimal --games 250 --target 1500 --logs {tmp_path}")
    reviews = [review(replay_log(log).entries) for log in saved_logs(tmp_path, 250)]
    easy = [each.players[game % 2] for game, each in enumerate(reviews)]
    luck = np.array([player.luck for player in easy])
    error = luck.std() / np.sqrt(len(luck))
    assert abs(luck.mean()) < 2 * error < np.mean([player.mistakes for player in easy])
