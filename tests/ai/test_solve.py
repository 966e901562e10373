import sys
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest
from click.testing import CliRunner

from greed.ai import turn
from greed.ai.rolls import roll_table
from greed.ai.solver import games, storage
from greed.ai.solver.checkpoints import Checkpoints
from greed.ai.solver.storage import compress
from greed.ai.solver.turns import solve_turns
from greed.ai.tables import SHIPPED_VARIANTS, Table, Variant, read_table, shipped
from greed.ai.tables.four_seats import FOUR_SEATS, FourSeats, four_seats
from greed.cli import solve as command
from greed.rules.scoring import Scorer
from greed.support.file_lock import file_lock


def solve(*arguments):
    return CliRunner().invoke(command.solve, [str(argument) for argument in arguments])


def test_rolls_fall_into_classes_that_cover_them_all():
    rolls = roll_table(Scorer())
    assert (len(rolls.chance), len(rolls.jump)) == (187, 899)
    assert rolls.bust * 6 ** np.arange(1, 7) == pytest.approx([4, 16, 60, 204, 600, 1440])
    assert np.add.reduceat(rolls.chance, rolls.first_class[:-1]) == pytest.approx(1 - rolls.bust)


def test_the_highest_average_turn():
    points = np.arange(1000) * 50
    payoff = np.where(points, points / 1e6, -1)
    banks = np.stack([payoff, points, np.ones(1000)], axis=-1)
    start = solve_turns(roll_table(Scorer()), banks[None], np.array([[0.0, 0, 1]]))[0, 0]
    assert start == pytest.approx([414.6769 / 1e6, 414.6769, 1], rel=1e-6)


def test_turns_worked_out_side_by_side_do_not_disturb_each_other():
    rolls, rng = roll_table(Scorer()), np.random.default_rng(0)
    banks, if_bust = rng.dirichlet([1, 1, 1], (11, 130)), rng.dirichlet([1, 1, 1], 11)
    banks[::2, 10:] = 1, 0, 0
    alone = [solve_turns(rolls, banks[[n]], if_bust[[n]])[0] for n in range(11)]
    assert solve_turns(rolls, banks, if_bust) == pytest.approx(np.array(alone), abs=1e-12)


def test_pig_gives_the_published_figure():
    assert "the first player wins 0.530593" in solve("--pig").output


def test_a_small_target_solved_afresh_matches_every_shipped_table():
    result = solve("--check", "--target", 1000)
    assert result.exit_code == 0, result.output
    assert result.output.count("largest difference") == len(SHIPPED_VARIANTS) + 1


def test_the_check_fails_on_a_table_that_is_wrong(monkeypatch):
    table = shipped(Variant(2))
    odds = table.odds.copy()
    odds[3, 4] += 0.001
    monkeypatch.setattr(command, "SHIPPED_VARIANTS", [Variant(2)])
    monkeypatch.setattr(storage, "shipped", lambda variant: replace(table, odds=odds))
    result = solve("--check", "--seats", 2, "--target", 500)
    assert result.exit_code == 1
    assert "Shipped tables that differ: 2_seats." in result.output


def test_a_written_table_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr(command, "SHIPPED_VARIANTS", [Variant(2)])
    assert solve("--seats", 2, "--target", 500, "--out", tmp_path / "new").exit_code == 0
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["2_seats.npz"]
    with np.load(tmp_path / "new" / "2_seats.npz", allow_pickle=False) as arrays:
        assert Table(arrays["odds"], arrays["ending"]).chances((1, 1))[0] == pytest.approx(
            0.561620, abs=1e-6
        )


def test_a_solve_that_was_stopped_resumes_with_the_same_result(tmp_path, monkeypatch):
    options, totals, stop_at = ("--seats", 3, "--target", 500, "--out"), [], 20
    assert solve(*options, tmp_path / "whole").exit_code == 0
    write = Checkpoints.write

    def watched(checkpoints, total, stage):
        if total == stop_at:
            raise KeyboardInterrupt
        totals.append(total)
        write(checkpoints, total, stage)

    monkeypatch.setattr(Checkpoints, "write", watched)
    assert solve(*options, tmp_path).exit_code == 1
    stages = tmp_path / "3_seats_to_500.unfinished"
    cut, flipped = (stages / "19.stage").read_bytes(), bytearray((stages / "12.stage").read_bytes())
    flipped[len(flipped) // 2] ^= 1
    (stages / "19.stage").write_bytes(cut[:300])
    (stages / "12.stage").write_bytes(flipped)
    (stages / "3.stage").write_bytes(b"")
    (stages / "1.stage").write_bytes((stages / "0.stage").read_bytes())

    totals, stop_at = [], None
    assert "resuming from" in solve(*options, tmp_path).output
    assert totals == [1, 3, 12, *range(19, 28)]
    assert not stages.exists()
    with (
        np.load(tmp_path / "3_seats.npz") as resumed,
        np.load(tmp_path / "whole/3_seats.npz") as whole,
    ):
        assert np.array_equal(resumed["odds"], whole["odds"])


def test_a_second_solve_of_a_table_is_refused_at_once(tmp_path):
    (stages := tmp_path / "3_seats_to_500.unfinished").mkdir()
    with file_lock(stages, if_held=AssertionError()):
        result = solve("--seats", 3, "--target", 500, "--out", tmp_path)
    assert result.exit_code == 1
    assert "Another solve is using" in result.output


def test_stages_of_another_game_are_solved_again(tmp_path):
    games.solve_greed(Variant(2), 500, checkpoint_folder=tmp_path)
    other = Variant(2, minimum_bank=300)
    assert np.array_equal(
        games.solve_greed(other, 500, checkpoint_folder=tmp_path).main_phase.chances,
        games.solve_greed(other, 500).main_phase.chances,
    )


def test_a_table_is_rebuilt_with_none_to_start_from(monkeypatch):
    def missing(variant):
        raise FileNotFoundError

    monkeypatch.setattr(command, "SHIPPED_VARIANTS", [Variant(2)])
    monkeypatch.setattr(storage, "shipped", missing)
    monkeypatch.setattr(turn, "shipped", missing)
    turn.turn_reach.cache_clear()
    assert "no shipped table" in solve("--check", "--seats", 2, "--target", 500).output


def test_four_seats_are_written_compressed_and_a_wrong_table_is_noticed(tmp_path):
    solved = games.solve_greed(FOUR_SEATS, 500)
    chances, final_round = solved.main_phase.chances, solved.final_round[:30, :30, :30]
    assert storage.difference_from_shipped(FOUR_SEATS, chances, final_round) < 1e-3
    storage.table_of(solved._replace(final_round=final_round)).save(tmp_path / "4.npz", FOUR_SEATS)
    written = FourSeats.read(tmp_path / "4.npz")
    assert written.main_phase.chances([1, 2, 3, np.arange(10)]) == pytest.approx(
        chances[1, 2, 3], abs=1e-3
    )
    assert written.final_round.chances([2, 12, 22])[0] == pytest.approx(
        final_round[2, 12, 22], abs=1e-3
    )
    assert read_table(tmp_path / "4.npz") is None
    chances[9, 0, 5, 2, 1] += 0.003
    assert storage.difference_from_shipped(FOUR_SEATS, chances, final_round) > 1e-3


def test_a_long_solve_shows_progress_where_there_is_no_terminal(monkeypatch):
    monkeypatch.setattr(command, "SECONDS_BETWEEN_LINES", 0)
    assert "3_seats to 500: 100% after" in solve("--check", "--seats", 3, "--target", 500).stderr


def test_corrections_hold_a_compressed_table_to_its_tolerance():
    chances = games.solve_greed(Variant(3), 1000).main_phase.chances
    everywhere = np.ix_(*[range(20)] * 3)
    assert abs(compress(chances, 5, 1).chances(everywhere) - chances).max() > 3e-3
    table = compress(chances, 5, 1e-3)
    assert abs(table.chances(everywhere) - chances).max() <= 1e-3
    assert len(table.corrections) < 20**3 / 2
    assert table.chances([3, 0, np.arange(20)]) == pytest.approx(chances[3, 0], abs=1e-3)


def test_the_shipped_tables_are_whole_and_small():
    for variant in SHIPPED_VARIANTS:
        steps = variant.largest_target // 50
        assert shipped(variant).odds.shape[:-1] == (steps,) * variant.seats
        assert np.isfinite(shipped(variant).odds).all()
    stored = [path for path in files("greed.ai.tables").iterdir() if path.name.endswith(".npz")]
    assert len(stored) == len(SHIPPED_VARIANTS) + 3  # With four seats and two value networks.
    assert four_seats().main_phase.size == 100
    assert sum(array.nbytes for table in four_seats() for array in table) < 15_000_000
    assert sum(len(path.read_bytes()) for path in stored) <= 15_000_000


def test_without_numba_one_line_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    result = solve()
    assert result.exit_code == 1
    assert result.output.endswith("pip install -e '.[solve]'\n")
    assert result.output.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--target", 525], "steps of 50"),
        (["--target", 0], "500 to 20000"),
        (["--target", 6000], "--seats 2"),
        (["--seats", 5], "--seats"),
        (["--pig", "--check"], "--pig does not go"),
        (["--out", f"{__file__}/tables"], "Cannot write"),
    ],
)
def test_bad_options_are_named(arguments, words):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert words in result.output
