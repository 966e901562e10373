"""Reports errors that an operator can fix in one line, without a traceback."""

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
