"""What the terminal table shows besides the dice: the scores and the help."""

from rich.console import Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from greed.cli.narration import dice, printable
from greed.cli.play.client import Json
from greed.rules import score_sheet
from greed.rules.house_rules import HouseRules

_BAR = 20
_HELP = """\
Set aside dice that score, then bank the turn's points or roll the rest.
A roll with nothing that scores is a GREED OUT, and the turn's points are lost.

  2       keep choice 2 of the list      h       a hint
  r, b    roll, or bank                  s       the scores
  2r, 2b  both in one go                 q       quit, keeping your seat
                                         resign  give the game up"""
_TWO_ES = "[Eg] is the green E and [Eb] the blue one. They never match."


def scores(game: Json) -> Padding:
    target = game["rules"]["target"]
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "left", "right"):
        table.add_column(justify=justify)
    for player in game["players"]:
        filled = min(_BAR, player["score"] * _BAR // target)
        table.add_row(
            Text(printable(player["name"] or "open seat")),
            Text.assemble(("#" * filled, "green"), ("." * (_BAR - filled), "dim")),
            Text("resigned" if player["resigned"] else f"{player['score']} / {target}"),
        )
    return Padding(table, (0, 2), expand=False)


def score_to_beat(game: Json, seat: int) -> Text:
    rivals = (p["score"] for p in game["players"] if p["seat"] != seat and not p["resigned"])
    return Text(f"  Your last turn. The score to beat is {max(rivals)}.", "bold magenta")


def help_page(rules: HouseRules) -> Group:
    table = Table.grid(padding=(0, 2))
    for justify in ("right", "left", "left"):
        table.add_column(justify=justify)
    for row in score_sheet.rows(rules):
        table.add_row(Text(str(row.points)), dice(row.faces, rules.pips), Text(row.name))
    keys = Text(_HELP if rules.pips else f"{_HELP}\n\n{_TWO_ES}")
    return Group(keys, Padding(table, (1, 2), expand=False), Text(score_sheet.note(rules)))
