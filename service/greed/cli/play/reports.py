"""Prints a game's review and an account's standings."""

from collections.abc import Collection
from time import monotonic

from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from greed import wire
from greed.cli.coaching_words import commonest_mistake, cost_words, facts_line
from greed.cli.narration import dice, printable
from greed.cli.play.errors import OPTIONAL_SECONDS, explain
from greed.cli.play.screens import move_words, note
from greed.client.client import Client
from greed.client.errors import ApiError

_REVIEW_SECONDS = 10
_COSTLIEST_SHOWN = 3
_MIN_COST_SHOWN = 0.0005
_BOARDS = {"greed": "Greed", "farkle": "Farkle", "other": "Other scoring"}


def show_review(client: Client, console: Console, game: wire.Game, seats: Collection[int]) -> None:
    """Print the review, or only a warning if it is unavailable, since the game itself is over."""
    deadline = monotonic() + _REVIEW_SECONDS

    def give_up_if_late() -> None:
        if monotonic() > deadline:
            raise TimeoutError

    try:
        review = client.get_review(
            game.id, on_pending=give_up_if_late, retry_seconds=OPTIONAL_SECONDS
        )
    except (ApiError, TimeoutError) as error:
        why = (
            explain(error) if isinstance(error, ApiError) else "The server is still working on it."
        )
        console.print(Text(f"\nNo review. {why}", "yellow"))
    else:
        print_review(console, review, game, seats)


def print_review(
    console: Console, review: wire.Review, game: wire.Game, seats: Collection[int] = ()
) -> None:
    """Print each player's totals, and the biggest mistakes of `seats`, or else of everyone."""
    names = [printable(player.name) for player in game.players]
    kind = "chance" if review.exact else "estimated chance"
    console.print(Text(f"\nReview of each player's {kind} of winning:", "bold"))
    table = _table("", "Start", "Luck", "Mistakes cost", "Others' mistakes", "End")
    deciders = {decision.seat for decision in review.decisions}
    for player in review.players:
        is_graded = player.seat in deciders or player.mistakes
        table.add_row(
            Text(names[player.seat]),
            f"{player.start:.1%}",
            f"{player.luck:+z.1%}",
            f"{player.mistakes:.1%}" if is_graded else "no data",
            f"{player.gifts:+z.1%}",
            f"{player.result:.0%}",
        )
    console.print(table)
    if game.real_dice:
        console.print(Text("A turn that was entered as one number counts as luck.", "dim"))
    habits = [
        note(f"{names[player.seat]}: {habit}", "")
        for player in review.players
        if player.mistakes >= _MIN_COST_SHOWN and (habit := commonest_mistake(player))
    ]
    if habits:
        console.print(Group(Text("Each player's commonest mistake:", "bold"), *habits))
    errors = [
        decision
        for decision in review.decisions
        if (not seats or decision.seat in seats) and decision.grade not in ("best", "good")
    ]
    if errors:
        console.print(Text(f"{'Your' if seats else 'The'} biggest mistakes:", "bold"))
    pips = game.rules.pips
    for decision in sorted(errors, key=lambda it: -it.cost)[:_COSTLIEST_SHOWN]:
        console.print(_decision(decision, names[decision.seat], pips))


def show_standings(client: Client, console: Console, account: wire.Account) -> None:
    boards = {title: list(client.standings(scoring=scoring)) for scoring, title in _BOARDS.items()}
    for title, rows in boards.items():
        if rows:
            console.print(_board(title, rows, account))
    console.print(
        Text(
            "Mistakes: how much chance of winning the player's mistakes cost in an average game.\n"
            "Luck: how many wins the dice added or took away.\n"
            "A player is ranked after five games that were long enough to judge."
            if any(boards.values())
            else "No standings yet. A game is counted shortly after someone wins it.",
            "dim",
        )
    )


def _decision(decision: wire.ReviewDecision, name: str, pips: bool) -> Group:
    roll = decision.roll
    cost = (f"  Cost {cost_words(decision.cost)}.", "red")
    offer = "" if roll else ", offered a carry-over"
    heading = f" Turn {decision.turn:d}: {name}, with {decision.turn_points:d} at risk{offer}"
    lines: list[RenderableType] = [Text.assemble(cost, heading)]
    if roll:
        lines.append(Text.assemble("          rolled  ", dice(roll, pips)))
    for label, move in ("chose", decision.played), ("better", decision.best):
        lines.append(Text.assemble(f"          {label:<8}", move_words(move, roll, pips)))
        lines.append(note(facts_line(move), "dim", indent=18))
    return Group(*lines)


def _board(title: str, rows: list[wire.Standing], account: wire.Account) -> Table:
    table = _table(title, "Rank", "Games", "Wins", "Luck", "Mistakes")
    names = [
        row.display_name or (f"{row.level} AI" if row.level else "Deleted account") for row in rows
    ]
    for rank, (name, row) in enumerate(zip(names, rows, strict=True), 1):
        who = Text(printable(name))
        if row.account == account.id:
            who.stylize("bold")
        mistakes = "" if row.mistakes is None else f"{row.mistakes:.1%}"
        margin = "" if row.mistakes_margin is None else f" +/- {row.mistakes_margin:.1%}"
        table.add_row(
            who,
            "-" if row.provisional else str(rank),
            f"{row.games:d}",
            f"{row.wins:d}",
            f"{row.luck:+z.1f}",
            mistakes + margin,
        )
    return table


def _table(first: str, *figures: str) -> Table:
    columns = (Column(heading, justify="right") for heading in figures)
    return Table(Column(first, overflow="fold"), *columns, box=None, header_style="dim")
