"""Reads logs and exports from files, URLs and standard input."""

import io
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, BinaryIO, cast
from urllib.parse import urlsplit

import click
import httpx

from greed.cli.http_client import UnusableProxy, client_for
from greed.eventstore.keys import STREAM_ID
from greed.games.replay import MAX_LOG_BYTES
from greed.rules.refusals import Refusal
from greed.support.text import excerpt

# This fits the longest possible log, even when it is pretty-printed and saved as UTF-32.
_MAX_BYTES = 5 * MAX_LOG_BYTES


class Unreadable(Refusal):
    code = "unreadable"


def read_log(source: str) -> bytearray:
    """Return the bytes of a file, of a game's log on a server, or of standard input for "-"."""
    if is_url(source):
        return _fetch(source)
    with opened(source) as file:
        return read_with_limit(file)


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


@contextmanager
def opened(source: str) -> Iterator[BinaryIO]:
    """Open a file, or standard input for "-". Raise Unreadable if opening or reading fails."""
    try:
        with click.open_file(source, "rb") as file:
            yield cast("BinaryIO", file)
    except OSError as error:
        hint = " For a game on a server, give the full URL, starting with http." * bool(
            STREAM_ID.search(source)
        )
        raise Unreadable(f"Cannot read {excerpt(source, 200)}: {error.strerror}.{hint}") from None


def read_with_limit(file: BinaryIO) -> bytearray:
    return _join_with_limit(iter(partial(file.read, 2**20), b""))


def _join_with_limit(pieces: Iterable[bytes]) -> bytearray:
    data = bytearray()
    for piece in pieces:
        data += piece
        if len(data) > _MAX_BYTES:
            raise Unreadable(f"This is over {_MAX_BYTES // 2**20} MB, which no game's log is.")
    return data


def _fetch(url: str) -> bytearray:
    try:
        url = _log_url(url)
        with client_for(url, timeout=30) as http:
            response = http.send(http.build_request("GET", url), stream=True)
            # `follow_redirects` would read each redirect's body with no size limit.
            for _ in range(http.max_redirects):
                if response.next_request:
                    response.close()
                    response = http.send(response.next_request, stream=True)
            content = _join_with_limit(response.iter_bytes())
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, UnusableProxy) as error:
        raise Unreadable(f"Cannot fetch {excerpt(url, 200)}: {error}") from None
    if response.is_success:
        return content
    try:
        cause = excerpt(json.loads(content)["detail"], 200)
    except (ValueError, LookupError, TypeError):
        cause = ""
    raise Unreadable(f"{excerpt(url, 200)} answered {response.status_code}. {cause}".strip())


def _log_url(url: str) -> str:
    """Turn a game's API URL or web link into its log's URL. Leave any other URL unchanged."""
    parts = urlsplit(url)
    root, found, rest = parts.path.partition("/v1/games/")
    if found:
        game_id = rest.partition("/")[0]
    elif linked := STREAM_ID.search(parts.fragment):
        game_id = linked[0]
    else:
        return url
    return f"{parts.scheme}://{parts.netloc}{root.rstrip('/')}/v1/games/{game_id}/log"


@contextmanager
def seekable(source: BinaryIO) -> Iterator[BinaryIO]:
    """Yield the file in a form that can be read again from its start, even if it is a pipe."""
    if source.seekable():
        yield source
    else:
        with tempfile.TemporaryFile() as copy:
            yield io.BufferedReader(_Rereadable(source, copy))


class _Rereadable(io.RawIOBase):
    """Copies a pipe only as it is read, so that endless input is refused before a disk fills."""

    def __init__(self, pipe: BinaryIO, copy: BinaryIO) -> None:
        self._pipe = pipe
        self._copy = copy

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._copy.seek(offset, whence)

    def readinto(self, buffer: Any) -> int:
        if not (data := self._copy.read(len(buffer))):
            self._copy.write(data := self._pipe.read(len(buffer)))
        buffer[: len(data)] = data
        return len(data)
