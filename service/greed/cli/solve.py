"""`greed solve`: rebuilds the AI's tables, or solves an operator's house rules.

The solver is imported late, because it needs Numba and the rest of the command line does not.
"""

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

from greed.ai.tables import LARGEST_TARGET, SHIPPED_VARIANTS, Variant, unknown_rules
from greed.ai.tables.four_seats import FOUR_SEATS
from greed.api.schemas.house_rules import house_rules_from
from greed.cli.errors import one_line_errors
from greed.cli.house_rule_options import rules_file_option
from greed.rules.limits import house_rule_error
from greed.support.file_lock import file_lock

if TYPE_CHECKING:
    from greed.ai.solver.games import Solution
    from greed.ai.solver.main_phase import MainPhase


# By seats: how far a chance may be from the shipped table's before --check fails.
_TOLERANCE = {2: 1e-4, 3: 1e-3, 4: 1e-3}
SECONDS_BETWEEN_LINES = 30  # Of progress, where there is no terminal for a progress bar.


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
@click.option("--pig", is_flag=True, help="Solve the dice game Pig instead, to check the solver.")
@rules_file_option(
    help="Solve the house rules in this file instead, for two seats. It holds JSON, like the "
    "API's `rules`. A service "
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
    """Compute the AI's tables from scratch, on all cores, and compare them with the shipped ones.

    The four-seat table takes most of the time, and 3 GB of memory. Use --seats and --target to
    solve less. If a solve is stopped, the same command resumes the table that it was working on. A
    --check saves nothing, so it cannot resume.
    """
    if pig and (seats or target is not None or check):
        raise click.UsageError("--pig does not go with --seats, --target or --check.")
    if rules_file is not None and (pig or check or seats not in (None, 2)):
        raise click.UsageError("--rules does not go with --pig, --check or more than two --seats.")
    variants = [
        variant for variant in (*SHIPPED_VARIANTS, FOUR_SEATS) if seats in (None, variant.seats)
    ]
    if target is not None:
        _check_target(target, variants if rules_file is None else [])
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
            raise click.ClickException(
                f"The solver cannot solve {' or '.join(unknown)}. Solve the other rules without "
                "it, and the AI will base its estimates on that table."
            )
        variant = Variant.of(rules)
        _solve(variant, rules.target, out / f"{variant.name}_to_{rules.target}.npz")
        click.echo(f"To use it, set GREED_TABLES_DIR={out.absolute()} and restart the service.")
        return
    differing = [
        variant.name
        for variant in variants
        if _rebuild(variant, target, None if check else out) > _TOLERANCE[variant.seats]
    ]
    if check and differing:
        raise click.ClickException(f"Shipped tables that differ: {', '.join(differing)}.")


def _check_target(target: int, variants: list[Variant]) -> None:
    if error := house_rule_error("target", target):
        raise click.BadParameter(error, param_hint="--target")
    if any(target > LARGEST_TARGET[variant.seats] for variant in variants):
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


def _solve(variant: Variant, target: int, path: Path | None) -> "Solution":
    """Solve one variant. If there is a `path`, write the table there, with checkpoints nearby."""
    from greed.ai.solver.games import solve_greed
    from greed.ai.solver.storage import table_of

    label = f"{variant.name} to {target}"
    checkpoints = path.parent / f"{variant.name}_to_{target}.unfinished" if path else None
    with one_line_errors(), _locked(checkpoints) if checkpoints else nullcontext():
        if checkpoints and any(checkpoints.iterdir()):
            click.echo(f"{label}: resuming from {checkpoints}")
        with _progress(label) as report:
            solved = solve_greed(variant, target, report, checkpoints)
        _print_summary(solved.main_phase)
        if path and checkpoints:
            table_of(solved).save(path, variant)
            shutil.rmtree(checkpoints)
            click.echo(f"  wrote {path}")
    return solved


def _locked(folder: Path) -> AbstractContextManager[object]:
    folder.mkdir(exist_ok=True)
    return file_lock(folder, if_held=click.ClickException(f"Another solve is using {folder}."))


def _print_summary(main_phase: "MainPhase") -> None:
    start = main_phase.chances[(-1,) * main_phase.chances.shape[-1]]
    click.echo(f"  chances at the start: {', '.join(f'{chance:.6f}' for chance in start)}")
    click.echo(
        f"  did not converge: {main_phase.unconverged:,} of {main_phase.cycles:,} sets of scores"
    )
    if main_phase.unconverged:
        click.echo(
            f"  in those, a player could gain {main_phase.regret:.1e} at most, "
            f"moving another's chance by {main_phase.swing:.1e} at most"
        )


def _rebuild(variant: Variant, target: int | None, out: Path | None) -> float:
    """Solve a shipped variant again, and return the largest difference from its shipped table."""
    from greed.ai.solver.storage import difference_from_shipped

    target = min(target or variant.largest_target, variant.largest_target)
    fresh = replace(variant, only_target=target) if variant.only_target else variant
    solved = _solve(fresh, target, out and out / f"{fresh.name}.npz")
    # With an opening score, the chances at a score of 0 differ between targets, so leave them out.
    chances = solved.main_phase.chances if fresh == variant else solved.main_phase.chances[:-1, :-1]
    try:
        difference = difference_from_shipped(variant, chances, solved.final_round)
    except FileNotFoundError:
        click.echo("  there is no shipped table to compare with")
        return float("inf")
    click.echo(f"  largest difference from the shipped table: {difference:.1e}")
    return difference


def _solve_pig() -> None:
    from greed.ai.solver.games import PIG_TARGET, solve_pig

    with _progress(f"Pig to {PIG_TARGET}") as report:
        main_phase = solve_pig(report)
    click.echo(f"  the first player wins {main_phase.chances[-1, -1, 0]:.6f}")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that shows progress, and print the time taken at the end."""
    wall, cpu = time.perf_counter(), time.process_time()
    console, last_line = Console(stderr=True), wall

    def report(done: int, total: int) -> None:
        nonlocal last_line
        progress.update(task, description=label, completed=done, total=total)
        if progress.disable and time.perf_counter() - last_line > SECONDS_BETWEEN_LINES:
            last_line = time.perf_counter()
            click.echo(f"{label}: {done / total:.0%} after {last_line - wall:.0f} s", err=True)

    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"{label}: compiling, and the final round", total=None)
        yield report
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    click.echo(f"{label}: solved in {wall:.1f} s ({cpu:.1f} s of CPU)")
