"""`greed arena`: play AI levels and your own policies against each other."""

import os
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from importlib import import_module
from multiprocessing import active_children, get_context
from pathlib import Path

import click
from rich.console import Console
from rich.progress import Progress

from greed.ai.advice import use_tables
from greed.ai.arena import Entrant, PolicyFailed, interval, tally
from greed.ai.levels import LEVELS, Policy
from greed.cli.house_rule_options import house_rule_options
from greed.rules import limits
from greed.rules.house_rules import HouseRules

_BATCH = 100


@click.command(context_settings={"show_default": True})
@click.argument("players", nargs=-1, required=True)
@click.option("--games", type=click.IntRange(1, 10_000_000), default=1000, help="Games to play.")
@click.option("--seed", default="greed", help="The same seed throws the same dice.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes.  [default: one a core]")
@click.option(
    "--tables",
    type=click.Path(path_type=Path),
    envvar="GREED_TABLES_DIR",
    show_envvar=True,
    help="A folder of tables from `greed solve --rules`, for `optimal` to play by.",
)
@house_rule_options
def arena(
    players: tuple[str, ...],
    games: int,
    seed: str,
    jobs: int | None,
    tables: Path | None,
    rules: HouseRules | None,
) -> None:
    """Play 2 to 8 PLAYERS against each other, rotating the seats.

    A player is a level (easy, normal, optimal) or a policy of your own, named as module:function
    and looked for in the current folder first. For example: greed arena optimal mine:play
    """
    if not limits.MIN_SEATS <= len(players) <= limits.MAX_SEATS:
        raise click.UsageError(f"Name {limits.MIN_SEATS} to {limits.MAX_SEATS} players.")
    if fault := limits.text_fault(seed):
        raise click.BadParameter(fault, param_hint="--seed")
    for name in players:
        _policy(name)
    try:
        use_tables(tables)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--tables") from None
    play = partial(_play, players, rules or HouseRules(), seed)

    started = time.perf_counter()
    wins: Counter[int | None] = Counter()
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(f"{games:,} games", total=games)
        try:
            for batch in _batches(play, tables, games, jobs or os.cpu_count() or 1):
                wins += batch
                progress.update(task, completed=wins.total())
        except PolicyFailed as failure:
            raise click.ClickException(str(failure)) from failure
        except BrokenProcessPool as failure:
            raise click.ClickException(
                "A process died in mid-game: a policy crashed it, or it was killed."
            ) from failure
    _show(players, wins)
    click.echo(f"{games:,} games in {time.perf_counter() - started:.1f} s", err=True)


def _batches(
    play: Callable[[range], Counter[int | None]], tables: Path | None, games: int, jobs: int
) -> Iterator[Counter[int | None]]:
    batches = [range(games)[start : start + _BATCH] for start in range(0, games, _BATCH)]
    if jobs == 1 or len(batches) == 1:
        yield from map(play, batches)
        return
    others = set(active_children())
    # Spawned, because a fork could copy a lock that the progress bar's thread holds.
    with ProcessPoolExecutor(
        min(jobs, len(batches)),
        get_context("spawn"),
        initializer=_start_process,
        initargs=(tables,),
    ) as pool:
        try:
            for future in [pool.submit(play, batch) for batch in batches]:
                yield future.result()
        except BaseException:
            # Waiting for the batches in hand would hang Ctrl-C on a policy that never returns.
            for process in set(active_children()) - others:
                process.terminate()
            raise


def _start_process(tables: Path | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    use_tables(tables)


def _play(
    players: tuple[str, ...], rules: HouseRules, seed: str, games: range
) -> Counter[int | None]:
    return tally([Entrant(name, _policy(name)) for name in players], rules, seed, games)


def _policy(name: str) -> Policy:
    if name in LEVELS:
        return LEVELS[name]
    module_name, _, function = name.partition(":")
    if not module_name or not function:
        raise click.UsageError(
            f"{name!r} is neither a level ({', '.join(LEVELS)}) nor a module:function."
        )
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name.removesuffix(".py"))
    except (Exception, SystemExit) as error:
        raise click.ClickException(
            f"Cannot import {module_name!r} from {here}. {type(error).__name__}: {error}"
        ) from error
    policy: Policy | None = getattr(module, function, None)
    if not callable(policy):
        raise click.ClickException(f"{module!r} has no function named {function!r}.")
    return policy


def _show(players: tuple[str, ...], wins: Counter[int | None]) -> None:
    games, width = wins.total(), max(map(len, ["player", *players]))
    click.echo(f"{'player':{width}}  {'wins':>10}  {'share':>7}  95% interval")
    for index, name in enumerate(players):
        low, high = interval(wins[index], games)
        share = wins[index] / games
        click.echo(f"{name:{width}}  {wins[index]:>10,}  {share:>7.2%}  {low:.2%} to {high:.2%}")
    if wins[None]:
        click.echo(f"{wins[None]:,} reached the limit of {limits.MAX_EVENTS:,} events, unwon.")
