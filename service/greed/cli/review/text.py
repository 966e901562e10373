"""The readable output: a report on each game, and each player's totals over all of them."""

import io
from collections import Counter
from dataclasses import dataclass, field

import msgspec
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from greed.cli.narration import printable
from greed.cli.play.reports import print_review
from greed.games.views import game_view
from greed.rules.state import Game
from greed.wire import Review


@dataclass
class Totals:
    """The results of the players with one name. `counts` and `costs` are by kind of mistake."""

    name: str
    games: int = 0
    wins: int = 0
    mistakes: float = 0.0
    counts: Counter[str] = field(default_factory=Counter)
    costs: dict[str, float] = field(default_factory=dict)

    def add(self, more: "Totals") -> None:
        self.games += more.games
        self.wins += more.wins
        self.mistakes += more.mistakes
        self.counts += more.counts
        for kind, cost in more.costs.items():
            self.costs[kind] = self.costs.get(kind, 0) + cost


def totals_of(game: Game, review: Review) -> list[Totals]:
    return [
        Totals(
            player.name,
            1,
            figures.result,
            figures.mistakes,
            Counter({total.kind: total.count for total in figures.mistake_kinds}),
            {total.kind: total.cost for total in figures.mistake_kinds},
        )
        for player, figures in zip(game.players, review.players, strict=True)
        if player.name and game.reason != "cancelled"
    ]


def game_report(source: str, game: Game, review: Review, width: int, colour: bool) -> str:
    out = io.StringIO()
    console = Console(file=out, width=width, force_terminal=colour, highlight=False)
    console.print(Text(printable(source), "bold underline"), soft_wrap=True)
    if game.reason == "cancelled":
        console.print("The game was cancelled before it started.")
    else:
        print_review(console, msgspec.to_builtins(review), msgspec.to_builtins(game_view(game)))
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
    for player in sorted(players, key=lambda each: each.mistakes / each.games):
        table.add_row(
            Text(printable(player.name)),
            f"{player.games:,}",
            f"{player.wins:,}",
            f"{player.mistakes / player.games:.1%}",
            _commonest_mistake(player),
        )
    return table


def _commonest_mistake(player: Totals) -> str:
    if not player.counts:
        return "none"
    kind = max(player.counts, key=lambda each: (player.counts[each], player.costs[each]))
    return f"{kind.replace('_', ' ')}, costing {player.costs[kind] / player.games:.1%}"
