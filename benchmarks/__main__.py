"""Runs the benchmarks: `python -m benchmarks [NAME ...]` from the top of the checkout."""

import click

from benchmarks.accounts import account_memory, counting, keys, notices, pages, webhooks
from benchmarks.ai_turn import ai_turn
from benchmarks.backlog import backlog
from benchmarks.beside_boardgame import boardgame
from benchmarks.fair_shares import EACH_LOAD, fair_shares
from benchmarks.host_commands import host_commands
from benchmarks.idle import idle
from benchmarks.interfaces import clients, commands, routes
from benchmarks.memory import memory
from benchmarks.moves import fsync, growth, replica, throughput
from benchmarks.undo import undo
from benchmarks.viewers import viewers
from benchmarks.web_table import slow_link
from tests.support.processes import NO_REDIS, REDIS_PROGRAM

_BENCHMARKS = {
    each.__name__: each
    for each in (
        throughput,
        boardgame,
        growth,
        ai_turn,
        backlog,
        viewers,
        memory,
        idle,
        fsync,
        replica,
        notices,
        webhooks,
        keys,
        pages,
        counting,
        account_memory,
        fair_shares,
        undo,
        slow_link,
        host_commands,
        routes,
        commands,
        clients,
    )
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(_BENCHMARKS | EACH_LOAD))
@click.option("--rounds", type=click.IntRange(1, 50), default=9, show_default=True)
def main(names: tuple[str, ...], rounds: int) -> None:
    """Play real games on loopback, alternating each figure with its baseline."""
    if not REDIS_PROGRAM:
        raise click.ClickException(NO_REDIS)
    for name in names or _BENCHMARKS:
        for line in (_BENCHMARKS | EACH_LOAD)[name](rounds):
            click.echo(line)


main()
