"""A policy that is called directly has no time limit, so the arena says when it seems stuck."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

import click

PATIENCE_SECONDS = 10.0


@contextmanager
def watching(games_played: Callable[[], int]) -> Iterator[None]:
    done = Event()

    def watch() -> None:
        before = games_played()
        while not done.wait(PATIENCE_SECONDS):
            if before == (before := games_played()):
                click.echo(
                    f"A game has taken over {PATIENCE_SECONDS:g} s. If a policy is stuck, "
                    "press Ctrl-C, and run again with --move-seconds to see the position.",
                    err=True,
                )
                return

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
