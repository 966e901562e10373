"""`greed solve`: rebuild the AI's tables."""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

import click
from rich.console import Console
from rich.progress import Progress

from greed.ai.tables import LARGEST_TARGET, RECIPES, Recipe, unknown_rules
from greed.ai.tables.four_seats import FOUR_SEATS
from greed.api.schemas.house_rules import house_rules_from
from greed.cli.errors import one_line_errors
from greed.cli.house_rule_options import rules_file_option
from greed.rules.limits import house_rule_fault
from greed.support.file_lock import file_lock

if TYPE_CHECKING:
    from greed.ai.solver.games import FullSolution
    from greed.ai.solver.race import Race

_TOLERANCE = {2: 1e-4, 3: 1e-3, 4: 1e-3}
_SECONDS_BETWEEN_LINES = 30


@click.command()
@click.option("--seats", type=click.IntRange(2, 4), help="Solve only for this many seats.")
@click.option(
    "--target",
    type=int,
    help="Solve to this target only. A table serves every smaller target too.  "
    f"[default: {LARGEST_TARGET[2]} for two seats, {LARGEST_TARGET[3]} for more]",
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
    """Work out perfect play afresh, on all cores, and compare it with the shipped tables.

    Four seats take most of the time, and 3 GB of memory: choose less with --seats and --target.
    If it is stopped, the same command resumes the table in hand, unless it is a --check.
    """
    if pig and (seats or target is not None or check):
        raise click.UsageError("--pig does not go with --seats, --target or --check.")
    if rules_file is not None and (pig or check or seats not in (None, 2)):
        raise click.UsageError("--rules does not go with --pig, --check or more than two --seats.")
    recipes = [recipe for recipe in (*RECIPES, FOUR_SEATS) if seats in (None, recipe.seats)]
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
        if unknown := unknown_rules(rules):
            raise click.ClickException(f"The solver does not know {', '.join(unknown)}.")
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
            f"Three and four seats are solved to {LARGEST_TARGET[3]} at most. Add --seats 2.",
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


def _solve(recipe: Recipe, target: int, path: Path | None) -> "FullSolution":
    from greed.ai.solver.games import solve_greed
    from greed.ai.solver.shipping import table_of

    label = f"{recipe.name} to {target}"
    stages = path.parent / f"{recipe.name}_to_{target}.unfinished" if path else None
    with one_line_errors(), _locked(stages) if stages else nullcontext():
        if stages and any(stages.iterdir()):
            click.echo(f"{label}: resuming from {stages}")
        with _progress(label) as report:
            solved = solve_greed(recipe, target, report, stages)
        _tell(solved.race)
        if path and stages:
            table_of(solved).save(path, recipe)
            shutil.rmtree(stages)
            click.echo(f"  wrote {path}")
    return solved


def _locked(folder: Path) -> AbstractContextManager[object]:
    folder.mkdir(exist_ok=True)
    return file_lock(folder, if_held=click.ClickException(f"Another solve is using {folder}."))


def _tell(race: "Race") -> None:
    start = race.chances[(-1,) * race.chances.shape[-1]]
    click.echo(f"  chances at the start: {', '.join(f'{chance:.6f}' for chance in start)}")
    click.echo(f"  unsettled: {race.unsettled:,} of {race.cycles:,} cycles of greed-outs")
    if race.unsettled:
        click.echo(
            f"  there a player could gain {race.regret:.1e} at most, "
            f"moving another's chance by {race.swing:.1e} at most"
        )


def _rebuild(recipe: Recipe, target: int | None, out: Path | None) -> float:
    """Returns the largest difference from the shipped table."""
    from greed.ai.solver.shipping import difference_from_shipped

    target = min(target or recipe.largest_target, recipe.largest_target)
    fresh = replace(recipe, only_target=target) if recipe.only_target else recipe
    solved = _solve(fresh, target, out and out / f"{fresh.name}.npz")
    # A score of 0 is at another distance from another target.
    chances = solved.race.chances if fresh == recipe else solved.race.chances[:-1, :-1]
    try:
        difference = difference_from_shipped(recipe, chances, solved.ending)
    except FileNotFoundError:
        click.echo("  there is no shipped table to compare with")
        return float("inf")
    click.echo(f"  largest difference from the shipped table: {difference:.1e}")
    return difference


def _solve_pig() -> None:
    from greed.ai.solver.games import PIG_TARGET, solve_pig

    with _progress(f"Pig to {PIG_TARGET}") as report:
        race = solve_pig(report)
    click.echo(f"  the first player wins {race.chances[-1, -1, 0]:.6f}")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    wall, cpu = time.perf_counter(), time.process_time()
    console, last_line = Console(stderr=True), wall

    def report(done: int, total: int) -> None:
        nonlocal last_line
        progress.update(task, description=label, completed=done, total=total)
        if progress.disable and time.perf_counter() - last_line > _SECONDS_BETWEEN_LINES:
            last_line = time.perf_counter()
            click.echo(f"{label}: {done / total:.0%} after {last_line - wall:.0f} s", err=True)

    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"{label}: compiling, and the final round", total=None)
        yield report
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    click.echo(f"{label}: solved in {wall:.1f} s ({cpu:.1f} s of CPU)")
