"""Strategy cards: from the solver, through the API and from `greed card`."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from greed.ai.arena import Entrant, play
from greed.ai.coach.card_maker import make_card
from greed.ai.coach.preset_cards import preset_card
from greed.cli.card import card as card_command
from greed.rules.house_rules import PRESETS, HouseRules
from greed.wire import to_json
from tests.ai.card_player import card_player, measure_loss
from tests.support.client import ok, refusal

EVERY_RULE = HouseRules(
    3000, opening_score=500, roll_hot_dice=True, greed_out_penalty=500, carry_over=True
)


def printed(*flags):
    result = CliRunner().invoke(card_command, flags, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def table(card, name):
    section = next(section for section in card.sections if section.name == name)
    return {row.label: row.values for row in section.rows}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_card_ships_as_it_would_be_made_and_states_its_loss(preset):
    card = preset_card(PRESETS[preset])
    shipped, made = to_json(card), to_json(make_card(PRESETS[preset]))
    assert shipped.pop("loss")["chance"] < 0.02
    assert shipped == made, "The card has changed. Run: python -m benchmarks.ai_card --write"
    assert card.exact


@pytest.mark.processes
def test_printing_a_presets_card_imports_no_slow_library():
    code = (
        "import sys; from greed.cli.card import card; card([], standalone_mode=False);"
        "print({'numpy', 'flask', 'redis'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("set()\n")


def test_the_card_for_carry_over_gives_up_little():
    rules = HouseRules(carry_over=True)
    loss = measure_loss(card_player(to_json(make_card(rules))), rules, games=40)
    assert loss.chance < 0.025


def test_a_card_takes_one_die_when_the_offer_is_large_enough():
    offers = table(make_card(replace(PRESETS["farkle"], carry_over=True)), "carry_over")
    assert offers["You trail by 1500+"][0] <= offers["The gap is under 1500"][0] <= 2500


def test_playing_by_the_card_gives_up_what_it_states():
    card = preset_card(HouseRules())
    measured = measure_loss(card_player(to_json(card)), HouseRules(), games=40)
    assert measured.chance == pytest.approx(card.loss.chance, abs=measured.margin)


def test_a_card_is_bolder_when_behind_and_more_careful_when_ahead():
    bank = table(make_card(HouseRules()), "bank")
    four_dice = [bank[row][3] for row in ("You lead by 750+", "The gap is under 750")]
    assert four_dice[0] < four_dice[1] < bank["You trail by 750+"][3]


@pytest.mark.parametrize(
    "rules",
    [
        EVERY_RULE,
        HouseRules(500, first_to_target=True),
        HouseRules(500, opening_score=1000),
        HouseRules(1000, minimum_bank=1000, first_to_target=True, carry_over=True),
    ],
)
def test_a_card_for_house_rules_covers_every_position_at_any_table(rules):
    card = make_card(rules)
    assert card.loss is None
    assert (card.sections[0].name == "carry_over") == rules.carry_over
    assert (card.sections[-1].name == "final_round") != rules.first_to_target
    player = Entrant("card", card_player(to_json(card)))
    for seats in 2, 3, 8:
        *_, last = play([player] * seats, rules, "seed")
        assert last.game.winner is not None


def test_a_card_banks_sooner_under_the_threat_of_a_penalty():
    bank = table(make_card(replace(HouseRules(), greed_out_penalty=1000)), "bank")
    assert bank["You greeded out in your last 2 turns"][3] < bank["You lead by 750+"][3]


def test_the_longest_card_fits_one_printed_page():
    flags = "--target 3000 --opening-score 500 --roll-hot-dice --greed-out-penalty 500 --carry-over"
    lines = printed(*flags.split()).splitlines()
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 80
    assert "carry over" in " ".join(lines[:2])
    assert "estimates" in lines[-1]


def test_the_api_and_the_command_give_the_same_card(fake):
    api = fake.api
    card = ok(api.post("/v1/strategy", json={"rules": {"pips": True}}))
    assert card == json.loads(printed("--json")) | {"rules": card["rules"]}
    assert card["rules"]["pips"]
    assert f"costs {card['loss']['chance']:.1%} win chance" in printed()
    refused = api.post("/v1/strategy", json={"rules": {"target": 1}})
    assert refusal(refused)[1] == "invalid_request"
