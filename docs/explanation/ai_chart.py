"""Draws ai_chart.png from the shipped table: python docs/explanation/ai_chart.py"""

from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.colors import ListedColormap
from matplotlib.patches import Patch

from greed import Position
from greed.ai.optimal import optimal
from greed.rules.house_rules import STEP, HouseRules

TARGET = HouseRules().target
OWN_SCORES = (2000, 4700)
DICE_LEFT = (1, 2, 3, 4)
RIVAL_SCORES = range(0, TARGET, STEP)
TURN_POINTS = range(STEP, 1501, STEP)
COLOURS = {
    "bank": "#4477aa",
    "roll on": "#e4e4e4",
    "roll on rather than open the final round: the deliberate bust": "#ee7733",
}


def choice(own: int, rival: int, points: int, dice_left: int) -> int:
    """An index of COLOURS."""
    if optimal(Position((own, rival), 0, points, dice_left=dice_left)).then == "bank":
        return 0
    return 1 if own + points < TARGET else 2


def main() -> None:
    figure, rows = plt.subplots(
        len(OWN_SCORES),
        len(DICE_LEFT),
        figsize=(11, 6),
        sharex=True,
        sharey=True,
        layout="constrained",
    )
    palette = ListedColormap(list(COLOURS.values()))
    for own, row in zip(OWN_SCORES, rows, strict=True):
        row[0].set_ylabel(f"You are on {own}\nturn points")
        for dice_left, axes in zip(DICE_LEFT, row, strict=True):
            grid = [[choice(own, r, p, dice_left) for r in RIVAL_SCORES] for p in TURN_POINTS]
            axes.pcolormesh(RIVAL_SCORES, TURN_POINTS, grid, cmap=palette, vmin=0, vmax=2)
    for dice_left, top, bottom in zip(DICE_LEFT, rows[0], rows[-1], strict=True):
        top.set_title(f"{dice_left} {'die' if dice_left == 1 else 'dice'} left")
        bottom.set_xlabel("rival's score")
    keys = [Patch(color=colour, label=label) for label, colour in COLOURS.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    figure.savefig(Path(__file__).with_suffix(".png"), dpi=110)


if __name__ == "__main__":
    main()
