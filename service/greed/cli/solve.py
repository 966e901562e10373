"""`greed solve`: rebuild the AI's tables."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import click
from rich.console import Console
from rich.progress import Progress

from greed.ai.tables import LARGEST_TARGET, RECIPES, Recipe, Solution, shipped
from greed.api.schemas.house_rules import house_rules_from
from greed.cli.errors import one_line_errors
from greed.cli.house_rule_options import rules_file_option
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
@rules_file_option(
    help="Solve these house rules instead, for two seats: JSON, as the API's `rules`. A service "
    "uses the result if GREED_TABLES_DIR names the --out folder."
)
def solve(
    seats: int | None,
    target: int | None,
    out: Path,
    check: bool,
    pig: bool,
    rules_file: dict[str, Any] | None,
) -> None:
    """Work out perfect play afresh, on all cores, and compare it with the shipped tables."""
    if pig and (seats or target is not None or check):
        raise click.UsageError("--pig does not go with --seats, --target or --check.")
    if rules_file is not None and (pig or check or seats == 3):
        raise click.UsageError("--rules does not go with --pig, --check or --seats 3.")
    recipes = [recipe for recipe in RECIPES if seats in (None, recipe.seats)]
    if target is not None:
        _check_target(target, recipes if rules_file is None else [])
    if find_spec("numba") is None:
        raise click.ClickException(
            "Solving needs Numba. In the project's checkout, run: pip install -e '.[solve]'"
        )
    if pig:
        _solve_pig()
        return
    if not check:
        _check_writable(out)
    if rules_file is not None:
        rules = house_rules_from(rules_file | ({"target": target} if target else {}))
        recipe = Recipe.of(rules)
        _solve(recipe, rules.target, out / f"{recipe.name}_to_{rules.target}.npz")
        click.echo(f"To use it, set GREED_TABLES_DIR={out.absolute()} and restart the service.")
        return
    differing = [
        recipe.name
        for recipe in recipes
        if _rebuild(recipe, target, None if check else out) > _TOLERANCE[recipe.seats]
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


def _solve(recipe: Recipe, target: int, path: Path | None) -> Solution:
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
    if path:
        with one_line_errors():
            table.save(path, recipe)
        click.echo(f"  wrote {path}")
    return table


def _rebuild(recipe: Recipe, target: int | None, out: Path | None) -> float:
    """Returns the largest difference from the shipped table."""
    target = min(target or recipe.largest_target, recipe.largest_target)
    fresh = replace(recipe, only_target=target) if recipe.only_target else recipe
    table = _solve(fresh, target, out and out / f"{fresh.name}.npz")
    if fresh != recipe:  # A score of 0 is at another distance from this target.
        table = replace(table, odds=table.odds[:-1, :-1])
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
