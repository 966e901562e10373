"""Opens logs and exports from files, URLs and standard input."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

import click

from greed.rules.limits import ID
from greed.rules.refusals import Refusal
from greed.support.text import excerpt


class Unreadable(Refusal):
    code = "unreadable"


@contextmanager
def opened(source: str) -> Iterator[BinaryIO]:
    """Open a file, a game's log on a server, or standard input for "-".

    Raise Unreadable if opening or reading fails.
    """
    if source.lower().startswith(("http://", "https://")):
        from greed.cli.log_download import download  # Importing httpx takes longer than a replay.

        try:
            body = download(source)
        except ConnectionError as error:
            raise Unreadable(str(error)) from None
        yield body
        return
    try:
        with click.open_file(source, "rb") as file:
            yield cast("BinaryIO", file)
    except OSError as error:
        hint = " For a game on a server, give the full URL, starting with http." * bool(
            ID.search(source)
        )
        raise Unreadable(f"Cannot read {excerpt(source, 200)}: {error.strerror}.{hint}") from None
