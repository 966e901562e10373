"""`greed rebuild`, which makes the projections again from the logs."""

import sys
import time
from collections.abc import Callable

import click

from greed.cli.errors import one_line_errors
from greed.eventstore.projections.lease import LeaseUnavailable
from greed.eventstore.projections.rebuild import Progress, Rebuilt
from greed.server.stores.choice import opened_service
from greed.settings import read_settings
from greed.support.logs import configure_logs, notice


@click.command()
def rebuild() -> None:
    """Rebuild the lobby, the timers and the other projections from the logs.

    Play can continue. Until the rebuild reaches a game, that game is missing from the lobby and its
    clock waits. If you interrupt a rebuild, a worker finishes it.
    """
    with one_line_errors():
        settings = read_settings()
        configure_logs(settings.log_level)
        with opened_service(settings) as service:
            rebuilt = build_with_progress(service.rebuilder.rebuild)
    notice(f"Rebuilt the projections from {rebuilt.streams - len(rebuilt.unreadable)} logs.")
    if rebuilt.unreadable:
        raise click.ClickException(
            f"Left out {len(rebuilt.unreadable)}. {' '.join(rebuilt.unreadable)}"
        )


def build_with_progress(build: Callable[[Progress], Rebuilt]) -> Rebuilt:
    """Run one of the rebuilder's methods, as soon as no other process is building."""
    waited = False
    while True:
        try:
            return build(_Progress())
        except LeaseUnavailable:
            if not waited:
                notice("Another process is building projections. Waiting for it.")
            waited = True
            time.sleep(0.5)


class _Progress:
    """Shows progress on one line in a terminal, and elsewhere prints a line for each tenth."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._shown = -1

    def __call__(self, done: int, total: int) -> None:
        step = done * (1000 if self._live else 10) // max(1, total)
        if total and step != self._shown:
            self._shown = step
            line = "\r" * self._live + f"{done:,} of {total:,} logs"
            click.echo(line, err=True, nl=not self._live or done == total)
