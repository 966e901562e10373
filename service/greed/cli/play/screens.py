"""What a player is shown during a turn: the scores, notes on the rules, hints and help."""

from collections.abc import Callable, Iterator, Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from greed import wire
from greed.cli.coaching_words import facts_line
from greed.cli.narration import combination_suffix, dice, dice_count, printable
from greed.rules import score_sheet
from greed.rules.faces import DICE, Face
from greed.rules.house_rules import GREED_OUTS_TO_PENALTY, MEANINGS, HouseRules

_HINTS_SHOWN = 3
_BAR_WIDTH = 20
_GOAL = """\
Set aside dice that score, then bank the turn's points or roll the rest.
A roll with nothing that scores is a GREED OUT, and the turn's points are lost."""
_TWO_ES = "[Eg] is the green E and [Eb] the blue one. They never match."


def scores(game: wire.Game) -> Padding:
    target = game.rules.target
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "left", "right"):
        table.add_column(justify=justify)
    for player in game.players:
        filled = min(_BAR_WIDTH, player.score * _BAR_WIDTH // target)
        table.add_row(
            Text(printable(player.name or "open seat")),
            Text.assemble(("#" * filled, "green"), ("." * (_BAR_WIDTH - filled), "dim")),
            Text("resigned" if player.resigned else f"{player.score} / {target}"),
        )
    return Padding(table, (0, 2), expand=False)


def score_to_beat(game: wire.Game, turn: wire.Turn) -> int:
    """Return the highest total among the rivals of the player on turn."""
    rivals = (p for p in game.players if p.seat != turn.seat)
    return max(rival.score for rival in rivals if not rival.resigned)


def turn_notes(game: wire.Game, turn: wire.Turn) -> Iterator[Padding]:
    """Yield what the player should know before the first roll of this turn."""
    rules = game.rules.house_rules()
    player = game.players[turn.seat]
    if game.final_round:
        to_beat = score_to_beat(game, turn)
        yield note(f"Your last turn. The score to beat is {to_beat}.", "bold magenta")
    if rules.first_to_target:
        needed = max(rules.target - player.score, rules.least_bank(player.score))
        yield note(f"Bank {needed} more to win. There is no final round.", "dim")
    if player.greed_outs == GREED_OUTS_TO_PENALTY - 1:
        cost = min(rules.greed_out_penalty, player.score)
        third = f"costs you {cost} points" if cost else "is free, because you have no points"
        yield note(f"You have greeded out twice in a row. A third time {third}.")
    if carry := turn.carry:
        yield note(
            f"Carry-over: type c to start with {carry.points} points at stake, and roll "
            f"{dice_count(carry.dice_left)}. Or start from 0 with {DICE} dice.",
            "cyan",
        )
    if game.turn_seconds:
        yield note(f"A turn may take {game.turn_seconds} seconds.")


def note(words: str | Text, style: str = "yellow", indent: int = 2) -> Padding:
    """Return text that stays indented when it wraps."""
    return Padding(Text.assemble(words, style=style), (0, 0, 0, indent), expand=False)


def options(turn: wire.Turn, rules: HouseRules, numbered: bool) -> Iterator[Text]:
    """Yield a line for each way to set dice aside."""
    widest = max((len(option.positions) for option in turn.options), default=0)
    digits = max([4, *(len(str(option.points)) for option in turn.options)])
    for number, option in enumerate(turn.options, 1):
        faces = faces_at(turn.roll, option.positions)
        kept = dice(faces, rules.pips)
        kept.pad_right(widest * len("[1] " if rules.pips else "[Eg] ") - kept.cell_len)
        forced = ", which you must roll" if rules.must_roll(option.dice_left) else ""
        yield Text.assemble(
            (f"{number:>5}) " if numbered else "    ", "bold"),
            kept,
            f"{option.points:>{digits}}",
            (f"  leaves {dice_to_roll(option.dice_left)}{forced}", "dim"),
            combination_suffix(faces, rules),
        )


def hint(
    turn: wire.Turn, pips: bool, advice: wire.Hint, keys_for: Callable[[wire.RankedMove], str]
) -> Iterator[RenderableType]:
    """Yield the best moves, each with its facts and with what to type to make it."""
    chance = "chance" if advice.exact else "estimated chance"
    yield Text(f"  The best moves, by {chance} of winning:", "cyan")
    for move in advice.moves[:_HINTS_SHOWN]:
        odds = (f"{move.win_probability:>9.1%}  ", "cyan")
        keys = (f"  (type {keys_for(move)})", "dim")
        yield Text.assemble(odds, move_words(move, turn.roll, pips), keys)
        yield note(facts_line(move), "dim", indent=11)


def move_words(move: wire.RankedMove, roll: Sequence[Face] | None, pips: bool) -> Text:
    """Describe a move from advice or a review, as in "keep [D] and bank"."""
    if move.carry_over:
        return Text("take the carry-over")
    then = printable(move.then)
    if move.set_aside:
        return Text.assemble("keep ", dice(faces_at(roll, move.set_aside), pips), " and ", then)
    return Text(f"roll {DICE} dice from 0" if move.points_at_stake == 0 else then)


def help_page(keys: str, rules: HouseRules) -> Group:
    table = Table.grid(padding=(0, 2))
    for justify in ("right", "left", "left"):
        table.add_column(justify=justify)
    for row in score_sheet.rows(rules):
        table.add_row(Text(str(row.points)), dice(row.faces, rules.pips), Text(row.name))
    return Group(
        Text("\n\n".join([_GOAL, keys] if rules.pips else [_GOAL, keys, _TWO_ES])),
        Padding(table, (1, 2), expand=False),
        Text(score_sheet.note(rules)),
        *_house_rules(rules),
    )


def _house_rules(rules: HouseRules) -> Iterator[Text]:
    """Yield each house rule that is on. The scores show the target, and the table spare dice."""
    for rule, meaning in MEANINGS.items():
        if (value := getattr(rules, rule)) and rule not in ("target", "spare_dice"):
            title = rule.replace("_", " ").capitalize() + ("" if value is True else f" {value}")
            yield Text.assemble((f"{title}: ", "bold"), meaning)


def faces_at(roll: Sequence[Face] | None, positions: Sequence[int]) -> list[Face]:
    """Return the faces at these positions, with equal faces next to each other."""
    assert roll is not None
    return sorted((roll[position] for position in positions), key=roll.index)


def dice_to_roll(count: int) -> str:
    return f"{DICE} fresh dice" if count == DICE else dice_count(count)
