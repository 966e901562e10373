"""`greed solve`: rebuild the AI's tables."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

import click
from rich.console import Console
from rich.progress import Progress

from greed.ai.tables import LARGEST_TARGET, RECIPES, Recipe, Solution, shipped
from greed.rules.limits import house_rule_fault

_TOLERANCE = {2: 1e-4, 3: 1e-3}


@click.command()
@click.option("--seats", type=click.IntRange(2, 3), help="Solve only for this many seats.")
@click.option(
    "--target",
    type=int,
    help="Solve to this target only. A table serves every smaller target too.  "
    f"[default: {LARGEST_TARGET[2]} for two seats, {LARGEST_TARGET[3]} for three]",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="build/tables",
    show_default=True,
    help="The folder to write the tables to.",
)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a shipped table differs.")
@click.option("--pig", is_flag=True, help="Solve the dice game Pig instead, as a test of method.")
def solve(seats: int | None, target: int | None, out: Path, check: bool, pig: bool) -> None:
    """Work out perfect play afresh, on all cores, and compare it with the shipped tables."""
    if pig and (seats or target is not None or check):
        raise click.UsageError("--pig does not go with --seats, --target or --check.")
    recipes = [recipe for recipe in RECIPES if seats in (None, recipe.seats)]
    if target is not None:
        _check_target(target, recipes)
    if find_spec("numba") is None:
        raise click.ClickException(
            "Solving needs Numba. In the project's checkout, run: pip install -e '.[solve]'"
        )
    if pig:
        _solve_pig()
        return
    if not check:
        _check_writable(out)
    differing = [
        recipe.name
        for recipe in recipes
        if _solve(recipe, target or LARGEST_TARGET[recipe.seats], None if check else out)
        > _TOLERANCE[recipe.seats]
    ]
    if check and differing:
        raise click.ClickException(f"Shipped tables that differ: {', '.join(differing)}.")


def _check_target(target: int, recipes: list[Recipe]) -> None:
    if fault := house_rule_fault("target", target):
        raise click.BadParameter(fault, param_hint="--target")
    if any(target > LARGEST_TARGET[recipe.seats] for recipe in recipes):
        raise click.BadParameter(
            f"Three seats are solved to {LARGEST_TARGET[3]} at most. Add --seats 2.",
            param_hint="--target",
        )


def _check_writable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise click.BadParameter(
            f"Cannot write to {folder}: {error.strerror}.", param_hint="--out"
        ) from error


def _solve(recipe: Recipe, target: int, out: Path | None) -> float:
    """Returns the largest difference from the shipped table."""
    from greed.ai.solver.games import solve_greed

    with _progress(f"{recipe.name} to {target}") as report:
        table, race = solve_greed(recipe, target, report)
    start = race.chances[(-1,) * recipe.seats]
    click.echo(f"  chances at the start: {', '.join(f'{chance:.6f}' for chance in start)}")
    click.echo(f"  unsettled: {race.unsettled:,} of {race.cycles:,} cycles of greed-outs")
    if race.unsettled:
        click.echo(
            f"  there a player could gain {race.regret:.1e} at most, "
            f"moving another's chance by {race.swing:.1e} at most"
        )
    if out:
        click.echo(f"  wrote {table.save(out, recipe)}")
    try:
        difference = _difference(table, shipped(recipe))
    except FileNotFoundError:
        click.echo("  there is no shipped table to compare with")
        return float("inf")
    click.echo(f"  largest difference from the shipped table: {difference:.1e}")
    return difference


def _difference(fresh: Solution, old: Solution) -> float:
    seats = fresh.odds.ndim - 1
    positions = (slice(min(len(fresh.odds), len(old.odds))),) * seats
    leads = (slice(min(len(fresh.ending), len(old.ending))),) * (seats - 1)
    return max(
        float(abs(fresh.chances(positions) - old.chances(positions)).max()),
        float(abs(fresh.ending[leads] - old.ending[leads]).max()),
    )


def _solve_pig() -> None:
    from greed.ai.solver.games import PIG_TARGET, solve_pig

    with _progress(f"Pig to {PIG_TARGET}") as report:
        race = solve_pig(report)
    click.echo(f"  the first player wins {race.chances[-1, -1, 0]:.6f}")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    wall, cpu = time.perf_counter(), time.process_time()
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=None)
        yield lambda done, total: progress.update(task, completed=done, total=total)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    click.echo(f"{label}: solved in {wall:.1f} s ({cpu:.1f} s of CPU)")
