"""The `greed arena` command: reads the flags, runs the contest and prints the report."""

import json
import math
import os
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, redirect_stdout
from pathlib import Path

import click
from click.core import ParameterSource
from rich.console import Console
from rich.progress import Progress

from greed.ai.arena import PolicyFailed
from greed.ai.levels import LEVELS
from greed.cli.arena.contest import Contest, Player, Results
from greed.cli.arena.players import (
    check_findable,
    check_loadable,
    command_of,
    have_clashing_modules,
    is_program,
)
from greed.cli.arena.program import LONGEST_LIMITS, TimeLimits
from greed.cli.arena.protocol import command_for_policy
from greed.cli.arena.report import escape_lines, render, report
from greed.cli.arena.runner import play_batches
from greed.cli.errors import one_line_errors
from greed.cli.house_rule_options import house_rule_options
from greed.cli.tables_option import tables_option
from greed.rules import limits
from greed.rules.house_rules import HouseRules

_MOVE_SECONDS = 2


def _check_number(context: click.Context, option: click.Parameter, value: float) -> float:
    if value and math.isnan(value):
        raise click.BadParameter("nan is not a number of seconds.")
    return value


@click.command(context_settings={"show_default": True})
@click.argument("players", nargs=-1, required=True)
@click.option(
    "--games",
    type=click.IntRange(1, 10_000_000),
    default=1000,
    help="How many games to play. In a round robin each pair plays this many, "
    "rounded up to an even number.",
)
@click.option("--round-robin", is_flag=True, help="Play two-seat games between every pair.")
@click.option("--seed", default="greed", help="The same seed rolls the same dice.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 256),
    help="How many processes to play in.  [default: one for each core]",
)
@click.option(
    "--on-error",
    type=click.Choice(["stop", "forfeit"]),
    help="What to do when a player is late, crashes or makes an illegal move.  "
    "[default: stop for a Python policy at a single table, otherwise forfeit]",
)
@click.option(
    "--move-seconds",
    type=click.FloatRange(0, LONGEST_LIMITS.move_seconds, min_open=True),
    callback=_check_number,
    help="The time limit for a move.  "
    f"[default: {_MOVE_SECONDS}, but none for a Python policy unless it can forfeit]",
)
@click.option(
    "--start-seconds",
    type=click.FloatRange(0, LONGEST_LIMITS.start_seconds),
    default=10,
    callback=_check_number,
    help="Extra time for a program's first move after it starts.",
)
@click.option(
    "--mistakes/--no-mistakes",
    default=True,
    help="Measure how much win chance each move loses against the best one.",
)
@click.option(
    "--show",
    type=click.IntRange(0, 1000),
    default=3,
    help="How many of each player's costliest moves, and of its forfeits, to list.",
)
@click.option(
    "--logs",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="A folder to save each game's log in, for `greed replay`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the results as JSON.")
@tables_option()
@house_rule_options
def arena(
    players: tuple[str, ...],
    games: int,
    round_robin: bool,
    seed: str,
    jobs: int | None,
    on_error: str | None,
    move_seconds: float | None,
    start_seconds: float,
    mistakes: bool,
    show: int,
    logs: Path | None,
    as_json: bool,
    tables: Path | None,
    rules: HouseRules | None,
) -> None:
    """Play bots and AI levels against each other, and report their wins and mistakes.

    Name 2 to 8 PLAYERS for one table, where the seats rotate each game, or any number with
    --round-robin.

    A player is a level (easy, normal or optimal), a Python function or a program. Name a function
    as module:function or folder/file.py:function, starting from the current folder. Name a program
    by a command with a space or a slash in it. It reads positions and writes moves, as lines of
    JSON. For example:

    greed arena optimal mine:play "node bot.js" ./bot.sh
    """
    if len(players) < limits.MIN_SEATS or (len(players) > limits.MAX_SEATS and not round_robin):
        raise click.UsageError(
            f"Name {limits.MIN_SEATS} to {limits.MAX_SEATS} players, or more with --round-robin."
        )
    if error := limits.text_error(seed):
        raise click.BadParameter(error, param_hint="--seed")
    on_error = on_error or ("forfeit" if round_robin else None)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        clash = have_clashing_modules(n for n in players if n not in LEVELS and not is_program(n))
        entered = tuple(_player(n, on_error, bool(move_seconds), clash, tables) for n in players)
    contest = Contest(
        players=entered,
        round_robin=round_robin,
        games_each=games + games % 2 if round_robin else games,
        seed=seed,
        rules=rules or HouseRules(),
        tables=tables,
        limits=TimeLimits(move_seconds or _MOVE_SECONDS, start_seconds),
        mistakes=mistakes,
        show=show,
        logs=logs,
        as_json=as_json,
    )
    started = time.perf_counter()
    summary = report(contest, _run(contest, jobs or os.cpu_count() or 1))
    if as_json:
        click.echo(json.dumps(summary, indent=2))
    else:
        table, details = render(summary, round_robin, show)
        click.echo("\n".join(table))
        # Scripts read each line of a single table's output as a player, so the details go to
        # stderr unless they were asked for.
        asked = click.get_current_context().get_parameter_source("show") != ParameterSource.DEFAULT
        for line in details:
            click.echo(line, err=not (asked or round_robin))
    click.echo(f"{contest.games:,} games in {time.perf_counter() - started:.1f} s", err=True)


def _player(
    name: str, on_error: str | None, timed: bool, clash: bool, tables: Path | None
) -> Player:
    """Return the player that `name` stands for.

    A Python policy is called directly, unless it needs a process of its own: to be timed, to
    forfeit, or because the policies' modules `clash`.
    """
    if name in LEVELS:
        return Player(name)
    if is_program(name):
        return Player(name, command_of(name), forfeits=on_error != "stop", timed=True)
    if not all(name.partition(":")):
        raise click.UsageError(
            f"{name!r} is neither a level ({', '.join(LEVELS)}) nor a module:function. "
            "A program needs a space or a slash in its command, as in ./bot."
        )
    forfeits = on_error == "forfeit"
    if forfeits or timed or clash:
        check_findable(name)
        return Player(name, command_for_policy(name, tables), forfeits, timed=forfeits or timed)
    check_loadable(name)
    return Player(name)


def _run(contest: Contest, jobs: int) -> Results:
    results, console = Results(), Console(stderr=True)
    try:
        with (
            one_line_errors(),
            Progress(console=console, transient=True, disable=not console.is_terminal) as progress,
            closing(play_batches(contest, jobs)) as batches,
        ):
            if contest.logs:
                contest.logs.mkdir(parents=True, exist_ok=True)
            task = progress.add_task(f"{contest.games:,} games", total=contest.games)
            for batch in batches:
                results.add(batch, contest.show)
                progress.advance(task, batch.wins.total())
    except PolicyFailed as failure:
        raise click.ClickException(escape_lines(str(failure))) from failure
    except BrokenProcessPool as failure:
        raise click.ClickException(
            "A process died in mid-game: a policy crashed it, or it was killed. "
            "With --on-error forfeit the arena goes on, and names the policy and the position."
        ) from failure
    return results
