"""`greed card`: print a strategy card that fits one page."""

import textwrap
from collections.abc import Iterable, Iterator

import click
import msgspec

from greed.ai.coach.preset_cards import preset_card
from greed.cli.coaching_words import cost_words
from greed.cli.house_rule_options import house_rule_options
from greed.cli.tables_option import tables_option
from greed.rules.house_rules import MEANINGS, PRESETS, HouseRules
from greed.wire import StrategyCard

_WIDTH = 78
_COLUMN = 6
_LABEL = _WIDTH - 6 * _COLUMN


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print the card as POST /v1/strategy does.")
@tables_option(expose_value=False)
@house_rule_options
def card(as_json: bool, rules: HouseRules | None) -> None:
    """Print a one-page strategy card for any house rules."""
    rules = rules or HouseRules()
    if not (made := preset_card(rules)):
        from greed.ai.coach.card_maker import make_card  # NumPy is slow to import.

        made = make_card(rules)
    click.echo(msgspec.json.encode(made) if as_json else "\n".join(_lines(made, rules)))


def _lines(made: StrategyCard, rules: HouseRules) -> Iterator[str]:
    yield from _wrapped(f"STRATEGY CARD: {_rules_in_words(rules)}")
    yield from _wrapped(made.how_to_read)
    yield ""
    yield _row("Dice left", range(1, 7))
    yield _row("Chance of greeding out", (f"{each:.0%}" for each in made.greed_out_chances))
    for number, section in enumerate(made.sections, 1):
        yield ""
        yield f"{number}. {section.title.upper()}"
        yield from _wrapped(section.text)
        if section.rows:
            yield _row("Dice left:".rjust(_LABEL), range(1, 7))
        for row in section.rows:
            yield _row(f"  {row.label}", row.values)
    if loss := made.loss:
        yield ""
        yield from _wrapped(
            f"Against perfect play, this card costs {cost_words(loss.chance)} "
            f"a game (+/- {loss.margin:.2%}, over {loss.games:,} games)."
        )
    if not made.exact:
        yield ""
        yield "These rules have not been solved exactly, so the numbers come from estimates."


def _rules_in_words(rules: HouseRules) -> str:
    """Name the preset that the rules are nearest to, and then how they differ from it."""

    def differences(preset: HouseRules) -> list[str]:
        changed = [rule for rule in MEANINGS if getattr(rules, rule) != getattr(preset, rule)]
        return [_rule_in_words(rule, getattr(rules, rule)) for rule in changed]

    for name, preset in PRESETS.items():
        if preset.scoring == rules.scoring:
            return ", ".join([name, *differences(preset)])
    return ", ".join(["custom scoring", *differences(HouseRules())])


def _rule_in_words(rule: str, value: int) -> str:
    words = rule.replace("_", " ")
    if isinstance(value, bool):
        return words if value else f"no {words}"
    return f"{words} {value}"


def _row(label: str, values: Iterable[object]) -> str:
    return label.ljust(_LABEL) + "".join(str(value).rjust(_COLUMN) for value in values)


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH)
