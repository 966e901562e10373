"""Makes the strategy card for any house rules: chooses its rows, and words its instructions.

A card is a list of sections, in the order in which a player reads them during a turn. It is solved
for two seats. `benchmarks/ai_card.py` measures what playing by it gives up.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from greed.ai.between_turns.lookup import is_exact
from greed.ai.coach import card_numbers
from greed.ai.coach.card_numbers import Turn
from greed.ai.position import Position, scoreboard_of
from greed.ai.rolls import roll_table
from greed.rules.faces import DICE
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, STEP, HouseRules
from greed.wire import CardConditions as When
from greed.wire import CardRow, CardSection, Rules, StrategyCard

# The totals that the solver is asked about, as shares of the target.
_SHARES = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99)
_HOW_TO_READ = (
    "In each table, use the first row that fits the totals before your turn. Your rival is the "
    "other player with the highest total."
)


def make_card(rules: HouseRules) -> StrategyCard:
    """Return the card for these rules. It solves 100 turns or more, so it is worth caching."""
    turns = _turns(rules)
    sections = [
        *_carry_over(rules, turns),
        _keep(rules, turns),
        _bank(rules, turns),
        *_ending(rules, turns),
    ]
    return StrategyCard(
        Rules.of(rules),
        is_exact(scoreboard_of(turns[0].start)),
        _HOW_TO_READ,
        tuple(roll_table(rules.scorer).bust.tolist()),
        tuple(sections),
    )


def _carry_over(rules: HouseRules, turns: list[Turn]) -> Iterator[CardSection]:
    if rules.carry_over:
        yield CardSection(
            "carry_over",
            "When to take a carry-over",
            "Take it if its points reach the number for its dice. If not, roll six fresh dice.",
            _rows(turns, card_numbers.carry_thresholds, _by_lead(rules)),
        )


def _keep(rules: HouseRules, turns: list[Turn]) -> CardSection:
    any_other = "You have points" if _opening_row(rules) else "Bonus"
    # The bonuses are for an even game, at totals from which a turn rarely reaches the target.
    tied = [turn for turn in turns if turn.score == turn.rival]
    early = tied[:5:2]  # Usually on 0, 20% and 40% of the target.
    return CardSection(
        "keep",
        "Which dice to keep",
        "For each way to keep dice, add its points to the bonus for the dice that it leaves. "
        "Choose the highest sum. Keeping them all leaves six.",
        _rows(early, card_numbers.dice_bonuses, [*_opening_row(rules), (any_other, When())]),
    )


def _bank(rules: HouseRules, turns: list[Turn]) -> CardSection:
    # A total that is near the target. Under these two rules, play changes only nearer still.
    near = _round_share(rules, 0.9 if rules.first_to_target or rules.carry_over else 0.8)
    far, some = _round_share(rules, 0.35), _round_share(rules, 0.15)  # Gaps between the totals.
    layout = [
        (f"Rival has {near}+, you trail by {far}+", When(least_rival=near, most_lead=-far)),
        (f"Rival has {near}+, you trail by {some}+", When(least_rival=near, most_lead=-some)),
        (f"Rival has {near}+", When(least_rival=near)),
        *_opening_row(rules),
        (f"You trail by {far}+", When(most_lead=-far)),
        *_by_lead(rules),
    ]
    text = (
        "Count your turn's points with every die that scores. If they reach the number for the "
        "dice that your choice leaves, bank them all. If not, roll."
    )
    if rules.carry_over:
        text = (
            "Count your turn's points with the scoring dice that leave the fewest, but at least "
            "one. If they reach the number for the dice that your choice leaves, bank them. If "
            "not, roll."
        )
    elif rules.roll_hot_dice:
        text += " You may not bank with all six set aside, so count only what you may bank."
    rows = _rows(turns, card_numbers.bank_thresholds, layout)
    return CardSection("bank", "When to bank", text, (*_penalty_row(rules, turns), *rows))


def _penalty_row(rules: HouseRules, turns: list[Turn]) -> Iterator[CardRow]:
    if rules.greed_out_penalty:
        count = GREED_OUTS_TO_PENALTY - 1
        at_risk = [Turn(replace(turn.start, greed_outs=(count, 0))) for turn in turns]
        values = card_numbers.bank_thresholds(at_risk)
        yield CardRow(f"You greeded out in your last {count} turns", When(greed_outs=count), values)


def _ending(rules: HouseRules, turns: list[Turn]) -> Iterator[CardSection]:
    title = f"If banking would take you to {rules.target}"
    if rules.first_to_target:
        yield CardSection("finish", title, "Bank, and you have won.", rows=())
        return
    low, high = _round_share(rules, 0.75), _round_share(rules, 0.85)
    layout = [
        (f"You have {low} or less", When(most_score=low)),
        (f"You have {high} or less", When(most_score=high)),
        (f"You have over {high}", When()),
    ]
    if rules.carry_over:  # The rival may take this turn's points, so the earlier lead matters more.
        little, some = _round_share(rules, 0.05), _round_share(rules, 0.1)
        layout = [
            _by_lead(rules)[0],
            (f"You trail by {little}+", When(most_lead=-little)),
            ("You do not lead", When(most_lead=0)),
            (f"You lead by under {some}", When(most_lead=some - STEP)),
            (f"You lead by {some}+", When()),
        ]
    late = [turn for turn in turns if turn.score >= turn.target / 2] or turns
    yield CardSection(
        "finish",
        title,
        "That opens the final round, so use this table instead. Bank if you would then lead by "
        "this much. If not, roll.",
        _rows(late, card_numbers.lead_thresholds, layout),
    )
    yield CardSection(
        "final_round",
        "In the final round",
        "Roll until banking would put you ahead, and then bank. A tie loses. If others still play "
        "after you, go on to the lead in the table above.",
        rows=(),
    )


def _by_lead(rules: HouseRules) -> list[tuple[str, When]]:
    some = _round_share(rules, 0.15)
    return [
        (f"You trail by {some}+", When(most_lead=-some)),
        (f"The gap is under {some}", When(most_lead=some - STEP)),
        (f"You lead by {some}+", When()),
    ]


def _opening_row(rules: HouseRules) -> list[tuple[str, When]]:
    """Return the row for a player on 0, if the rules make such a player bank more than others."""
    harder = rules.least_bank(0) > rules.least_bank(STEP)
    return [("You have no points yet", When(most_score=0))] if harder else []


def _rows(
    turns: Sequence[Turn],
    numbers: Callable[[Sequence[Turn]], tuple[int, ...]],
    layout: list[tuple[str, When]],
) -> tuple[CardRow, ...]:
    """Solve each row for the turns that fit it first. Leave out a row that none of them fit."""
    rows: list[CardRow] = []
    for label, when in layout:
        if fitting := [turn for turn in turns if when.fits(*turn.start.scores)]:
            rows.append(CardRow(label, when, numbers(fitting)))
            turns = [turn for turn in turns if turn not in fitting]
    if rows[-1].when != When():  # Some row must fit whatever the scores are.
        rows[-1] = CardRow("Otherwise", When(), rows[-1].values)
    return tuple(rows)


def _turns(rules: HouseRules) -> list[Turn]:
    """Return turns, lowest totals first, that are spread over all that can occur."""
    spread = sorted({int(share * rules.target / STEP + 1e-9) * STEP for share in _SHARES})
    totals = [total for total in spread if not 0 < total < rules.least_bank(0)]
    return [
        Turn(Position((score, rival), 0, dice_left=DICE, rules=rules))
        for score in totals
        for rival in totals
    ]


def _round_share(rules: HouseRules, share: float) -> int:
    unit = 250 if rules.target >= 2500 else STEP
    return round(share * rules.target / unit) * unit
