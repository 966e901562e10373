"""What playing by a strategy card gives up against perfect play: python -m benchmarks.ai_card"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import click
import msgspec

from greed.ai.coach.card_maker import make_card
from greed.ai.coach.preset_cards import CARDS_FILE
from greed.ai.plans import set_plan_cache_size
from greed.rules.house_rules import PRESETS
from greed.wire import to_json
from tests.ai.card_player import card_player, measure_loss

HOUSE_RULES = {
    "minimum_bank": 500,
    "roll_hot_dice": True,
    "first_to_target": True,
    "greed_out_penalty": 500,
    "carry_over": True,
}


@click.command()
@click.option("--games", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--write", is_flag=True, help="Save the presets' cards, with their losses.")
@click.option("--house-rules", is_flag=True, help="Measure Greed with each house rule instead.")
def main(games: int, write: bool, house_rules: bool) -> None:
    """Exit with status 1 if a card gives up 2 points a game."""
    if write and house_rules:
        raise click.UsageError("Only the presets' cards are saved.")
    varied = {rule: replace(PRESETS["greed"], **{rule: to}) for rule, to in HOUSE_RULES.items()}
    set_plan_cache_size(16_384)
    cards, missed = {}, False
    for name, rules in (varied if house_rules else PRESETS).items():
        started = time.process_time()
        card = make_card(rules)
        seconds = time.process_time() - started
        loss = measure_loss(card_player(to_json(card)), rules, games)
        cards[name] = msgspec.structs.replace(card, loss=loss)
        missed |= loss.chance >= 0.02
        print(
            f"{name:18} gives up {100 * loss.chance:.2f} +/- {100 * loss.margin:.2f} points a game "
            f"({'exact' if card.exact else 'estimated'}); made in {seconds:.2f} s of CPU",
            flush=True,
        )
    if write:
        Path(str(CARDS_FILE)).write_bytes(msgspec.json.format(msgspec.json.encode(cards)) + b"\n")
    sys.exit(missed)


if __name__ == "__main__":
    main()
