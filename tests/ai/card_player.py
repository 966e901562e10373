"""A bot that plays by a strategy card's data, as a person would, and what it gives up by that."""

from greed.ai.arena import Entrant, play
from greed.ai.margin import margin
from greed.ai.optimal import cost_of, optimal
from greed.ai.position import FRESH_ROLL, TAKE_CARRY, Move, choices
from greed.wire import CardLoss


def card_player(card):
    """Return a policy. `card` is the JSON of POST /v1/strategy, and the solver is never asked."""
    tables = {section["name"]: section["rows"] for section in card["sections"]}

    def policy(position):
        score = position.scores[position.seat]
        rival = max(total for seat, total in enumerate(position.scores) if seat != position.seat)

        greed_outs = position.greed_outs[position.seat] if position.greed_outs else 0

        def fits(when):
            return (
                score <= when.get("most_score", score)
                and rival >= when.get("least_rival", rival)
                and score - rival <= when.get("most_lead", score - rival)
                and greed_outs == when.get("greed_outs", greed_outs)
            )

        def number(table, dice_left):
            return next(row for row in tables[table] if fits(row["when"]))["values"][dice_left - 1]

        if carry := position.carry:
            take = carry.points >= number("carry_over", carry.dice_left)
            return TAKE_CARRY if take else FRESH_ROLL
        legal = list(choices(position))
        keep, _, _, dice_left = max(legal, key=lambda it: it[2] + number("keep", it[3]))
        banks = [each for each in legal if each[1] == "bank"]
        if position.rules.carry_over and not ends_game(position, banks):
            fewest = min((left for *_, left in banks if left < 6), default=None)
            banks = [each for each in banks if each[3] == fewest]
        if not banks:
            return Move(keep, "roll")
        everything, _, points, _ = max(banks, key=lambda it: it[2])
        lead = score + points - rival
        if position.final_round:
            is_last = len(position.final_round.seats_left) == 1
            bank = lead > 0 if is_last else lead >= number("finish", dice_left)
        elif score + points >= card["rules"]["target"]:
            bank = not tables["finish"] or lead >= number("finish", dice_left)
        else:
            bank = points >= number("bank", dice_left)
        return Move(everything, "bank") if bank else Move(keep, "roll")

    return policy


def ends_game(position, banks):
    """Return whether the best of the banks would leave nobody to take the offer."""
    if position.final_round:
        return len(position.final_round.seats_left) == 1
    total = position.scores[position.seat] + max((each[2] for each in banks), default=0)
    return position.rules.first_to_target and total >= position.rules.target


def measure_loss(policy, rules, games):
    """Play against `optimal` from each seat in turn, and add up what each of the moves costs."""
    losses = []
    for game in range(games):
        seat = game % 2
        seated = [Entrant("optimal", optimal)] * 2
        seated[seat] = Entrant("card", policy)
        updates = play(seated, rules, f"card:{game}")
        asked = [it for it in updates if it.position and it.position.seat == seat]
        losses.append(sum(cost_of(it.position, it.move) for it in asked))
    error = margin(games, sum(losses), sum(loss**2 for loss in losses))
    return CardLoss(round(sum(losses) / games, 5), round(error, 5), games)
