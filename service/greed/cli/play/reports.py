"""Prints a game's review and an account's standings."""

from collections.abc import Collection
from time import sleep

import click
from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from greed.cli.coaching_words import commonest_mistake, cost_words, facts_line
from greed.cli.narration import dice, printable
from greed.cli.play.account import Account
from greed.cli.play.client import Client, Json
from greed.cli.play.links import GameLink
from greed.cli.play.screens import move_words, note

_REVIEW_POLLS = (0.1, 0.2, 0.4, 0.8, *[1.5] * 8)
_COSTLIEST_SHOWN = 3
_MIN_COST_SHOWN = 0.0005
_BOARDS = {"greed": "Greed", "farkle": "Farkle", "other": "Other scoring"}


def show_review(client: Client, console: Console, link: GameLink, game: Json) -> None:
    """Print the review, or only a warning if it is unavailable, since the game itself is over."""
    try:
        review = _fetch_review(client, link)
    except click.ClickException as error:
        console.print(Text(f"\nNo review. {error.message}", "yellow"))
        return
    print_review(console, review, game, link.seats)


def print_review(console: Console, review: Json, game: Json, seats: Collection[int] = ()) -> None:
    """Print each player's totals, and the biggest mistakes of `seats`, or else of everyone."""
    names = [printable(player["name"]) for player in game["players"]]
    kind = "chance" if review["exact"] else "estimated chance"
    console.print(Text(f"\nReview of each player's {kind} of winning:", "bold"))
    table = _table("", "Start", "Luck", "Mistakes cost", "Others' mistakes", "End")
    deciders = {decision["seat"] for decision in review["decisions"]}
    for player in review["players"]:
        is_graded = player["seat"] in deciders or player["mistakes"]
        table.add_row(
            Text(names[player["seat"]]),
            f"{player['start']:.1%}",
            f"{player['luck']:+z.1%}",
            f"{player['mistakes']:.1%}" if is_graded else "no data",
            f"{player['gifts']:+z.1%}",
            f"{player['result']:.0%}",
        )
    console.print(table)
    if game.get("real_dice"):
        console.print(Text("A turn that was entered as one number counts as luck.", "dim"))
    habits = [
        note(f"{names[player['seat']]}: {habit}", "")
        for player in review["players"]
        if player["mistakes"] >= _MIN_COST_SHOWN and (habit := commonest_mistake(player))
    ]
    if habits:
        console.print(Group(Text("Each player's commonest mistake:", "bold"), *habits))
    errors = [
        decision
        for decision in review["decisions"]
        if (not seats or decision["seat"] in seats) and decision["grade"] not in ("best", "good")
    ]
    if errors:
        console.print(Text(f"{'Your' if seats else 'The'} biggest mistakes:", "bold"))
    pips = game["rules"].get("pips", False)
    for decision in sorted(errors, key=lambda it: -it["cost"])[:_COSTLIEST_SHOWN]:
        console.print(_decision(decision, names[decision["seat"]], pips))


def show_standings(client: Client, console: Console, account: Account) -> None:
    boards = {
        title: client.get_all("/v1/account/standings", "standings", account.key, scoring=scoring)
        for scoring, title in _BOARDS.items()
    }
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


def _fetch_review(client: Client, link: GameLink) -> Json:
    for pause in _REVIEW_POLLS:
        if review := client.get(f"{link.path}/review", optional=True):
            return review
        sleep(pause)
    raise click.ClickException("The server is still working on it.")


def _decision(decision: Json, name: str, pips: bool) -> Group:
    roll = decision["roll"]
    cost = (f"  Cost {cost_words(decision['cost'])}.", "red")
    offer = "" if roll else ", offered a carry-over"
    heading = f" Turn {decision['turn']:d}: {name}, with {decision['turn_points']:d} at risk{offer}"
    lines: list[RenderableType] = [Text.assemble(cost, heading)]
    if roll:
        lines.append(Text.assemble("          rolled  ", dice(roll, pips)))
    for label, move in ("chose", decision["played"]), ("better", decision["best"]):
        lines.append(Text.assemble(f"          {label:<8}", move_words(move, roll, pips)))
        if facts := facts_line(move):
            lines.append(note(facts, "dim", indent=18))
    return Group(*lines)


def _board(title: str, rows: list[Json], account: Account) -> Table:
    table = _table(title, "Rank", "Games", "Wins", "Luck", "Mistakes")
    names = [
        row["display_name"] or (f"{row['level']} AI" if row["level"] else "Deleted account")
        for row in rows
    ]
    for rank, (name, row) in enumerate(zip(names, rows, strict=True), 1):
        who = Text(printable(name))
        if row["account"] == account.id:
            who.stylize("bold")
        elif row["account"] and names.count(name) > 1:  # Release 1.1 has no display names.
            who.append(f" ({printable(row['account'][:6])})", "dim")
        mistakes = "" if row["mistakes"] is None else f"{row['mistakes']:.1%}"
        margin = "" if row["mistakes_margin"] is None else f" +/- {row['mistakes_margin']:.1%}"
        table.add_row(
            who,
            "-" if row["provisional"] else str(rank),
            f"{row['games']:d}",
            f"{row['wins']:d}",
            f"{row['luck']:+z.1f}",
            mistakes + margin,
        )
    return table


def _table(first: str, *figures: str) -> Table:
    columns = (Column(heading, justify="right") for heading in figures)
    return Table(Column(first, overflow="fold"), *columns, box=None, header_style="dim")
