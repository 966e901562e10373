"""Ends a command cleanly: on a signal, or with one line for an error that an operator can fix."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

import click

from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.settings import SetupError


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        yield
    except (SetupError, StoreError) as error:
        raise click.ClickException(str(error)) from None
    except StoreUnavailable as error:
        raise click.ClickException(f"Redis failed: {error.cause}") from None
    except OSError as error:
        where = f"Cannot use {error.filename}: " if error.filename else ""
        raise click.ClickException(f"{where}{error.strerror or error}.") from None


def clean_up_when_stopped() -> None:
    """Treat SIGTERM and a closed terminal like Ctrl-C, so that the command cleans up."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores SIGHUP.
            signal.signal(number, signal.default_int_handler)
