"""Opening the store for a host's command, and reading its games one at a time."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from greed.cli.errors import clean_up_when_stopped, one_line_errors
from greed.eventstore import StreamNotFound, UnreadableStream
from greed.games.aggregate import GameStore
from greed.server.stores.choice import opened_service
from greed.settings import read_settings
from greed.support.logs import configure_logs, notice
from greed.wiring import Service


@contextmanager
def hosts_service(start: bool = True) -> Iterator[Service]:
    """Open the store. With `start`, run the private Redis meanwhile if it is not running."""
    configure_logs("critical")
    clean_up_when_stopped()
    with one_line_errors(), opened_service(read_settings(), start=start) as service:
        yield service


@contextmanager
def until_reader_leaves() -> Iterator[None]:
    """End the block quietly if nobody reads the output any more, as after `| head`."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:  # Python would write again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


class Unreadable:
    """Names each game that cannot be read, so that the command can go on and fail at its end."""

    def __init__(self) -> None:
        self.ids: set[str] = set()

    @contextmanager
    def skipping(self, game_id: str) -> Iterator[None]:
        try:
            yield
        except StreamNotFound:
            pass  # It was removed after the index was read.
        except UnreadableStream as error:
            self.ids.add(game_id)
            notice(str(error))

    def name_the_unindexed(self, store: GameStore) -> None:
        """Name the games that no index lists, because they were damaged before it was built."""
        for game_id in sorted(store.log.unreadable.ids() - self.ids):
            with self.skipping(game_id):
                store.log.fold(game_id)

    def fail_if_any(self) -> None:
        if self.ids:
            raise click.ClickException(
                f"Games left out because they cannot be read: {len(self.ids)}"
            )
