from dataclasses import replace

import click
import pytest
from click.testing import CliRunner

from greed.cli.house_rule_options import house_rule_options
from greed.rules.house_rules import PRESETS, HouseRules

FLAT = PRESETS["farkle_flat"]
BIG_ONES = replace(FLAT.scoring.alike, d=(1000, 1100, 2000, 3000))


@click.command()
@house_rule_options
def show(rules):
    click.echo(repr(rules))


def run(tmp_path, flags, data=None):
    if data is not None:
        (tmp_path / "ours.json").write_bytes(data)
        flags = [*flags, "--rules", str(tmp_path / "ours.json")]
    return CliRunner().invoke(show, flags)


@pytest.mark.parametrize(
    ("flags", "data", "rules"),
    [
        ([], None, None),
        (["--no-spare-dice"], None, HouseRules(spare_dice=False)),
        (
            ["--preset=farkle", "--opening-score=0"],
            None,
            replace(PRESETS["farkle"], opening_score=0),
        ),
        (["--target=600"], b'{"target": 900, "minimum_bank": 100}', HouseRules(600, 0, 100)),
        ([], '{"preset": "farkle"}\r\n'.encode("utf-16"), PRESETS["farkle"]),
        (["--preset=FARKLE_flat"], None, PRESETS["farkle_flat"]),
        (
            [],
            b'{"preset": " Farkle Flat", "scoring": {"alike": {"1": [1000, 1000, 2000, 3000]}}}',
            replace(FLAT, scoring=replace(FLAT.scoring, alike=BIG_ONES)),
        ),
        (
            ["--roll-hot-dice", "--first-to-target", "--greed-out-penalty=500", "--no-carry-over"],
            b'{"carry_over": true}',
            HouseRules(roll_hot_dice=True, first_to_target=True, greed_out_penalty=500),
        ),
    ],
)
def test_flags_overrule_the_file_and_the_file_its_preset(tmp_path, flags, data, rules):
    assert run(tmp_path, flags, data).output == f"{rules!r}\n"


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "ours.json is empty"),
        (b"[]", "must hold a JSON object"),
        (b'{"target": 900,}', "line 1 column 1"),
        ("{\u201ctarget\u201d: 900}".encode(), "with straight double quotes"),
        (b'{"penalty": 500}', "greed_out_penalty"),
        (b'{"scoring": {"straight": 1500}}', "straight: Unknown field. The fields here are: alike"),
        (
            b'{"scoring": {"alike": {"1": [], "D": []}}}',
            "scoring.alike.D: This face is given twice",
        ),
        (b" " * 70_000, "too long for rules"),
    ],
    ids=range(8),
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, data, words):
    result = run(tmp_path, [], data)
    assert result.exit_code == 2
    assert words in result.output


def test_a_missing_file_is_named(tmp_path):
    assert "Cannot read" in run(tmp_path, ["--rules", str(tmp_path / "none")]).output
