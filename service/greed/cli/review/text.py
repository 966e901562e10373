"""The readable output: a report on each game, and each player's totals over all of them."""

import io
import math
from collections import Counter

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from greed.cli.coaching_words import cost_words
from greed.cli.narration import printable
from greed.cli.play.reports import print_review
from greed.cli.review.totals import Totals
from greed.games.views import game_view
from greed.rules.names import name_key
from greed.rules.state import Game
from greed.wire import Review


def game_report(source: str, game: Game, review: Review, width: int, colour: bool) -> str:
    out = io.StringIO()
    console = Console(file=out, width=width, force_terminal=colour, highlight=False)
    console.print(Text(printable(source), "bold underline"), soft_wrap=True)
    if game.reason == "cancelled":
        console.print("The game was cancelled before it started.")
    else:
        print_review(console, review, game_view(game))
    return out.getvalue() + "\n"


def totals_table(players: list[Totals]) -> Table:
    """Return a row for each player, with those who give up the least first."""
    figures = [Column(heading, justify="right") for heading in ("Games", "Wins", "Mistakes")]
    table = Table(
        Column("All games", overflow="fold"),
        *figures,
        "Commonest mistake",
        caption="Mistakes and costs are the chance of winning given up in an average game.",
        caption_justify="left",
        box=None,
        header_style="bold",
    )
    names = Counter(name_key(player.name) for player in players)
    for player in sorted(players, key=_rank):
        table.add_row(
            Text(printable(_label(player, is_unique=names[name_key(player.name)] == 1))),
            f"{player.games:,}",
            f"{player.wins:,}",
            f"{player.mistakes / player.graded:.1%}" if player.graded else "no data",
            _commonest_mistake(player),
        )
    return table


def _rank(player: Totals) -> tuple[float, int]:
    return player.mistakes / player.graded if player.graded else math.inf, -player.wins


def _label(player: Totals, is_unique: bool) -> str:
    """Return the player's name, with what tells them apart from others of that name."""
    level, account, ref, _ = player.who
    if level:
        return level if player.name.startswith(level) else f"{player.name} ({level})"
    details = [] if is_unique else [ref and f"ref {ref}", account and f"account {account[:8]}"]
    shown = ", ".join(filter(None, details))
    return f"{player.name} ({shown})" if shown else player.name


def _commonest_mistake(player: Totals) -> str:
    if not player.counts:
        return "none" if player.graded else ""
    kind = max(player.counts, key=lambda each: (player.counts[each], player.costs[each]))
    return f"{kind.replace('_', ' ')}, costing {cost_words(player.costs[kind] / player.graded)}"
