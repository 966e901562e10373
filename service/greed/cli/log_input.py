"""Opens logs and exports from files, URLs and standard input."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast
from urllib.parse import urlsplit

import click
import httpx

from greed.backup.json_texts import MAX_LENGTH, TOO_LONG
from greed.client.connection import http_client
from greed.client.errors import ApiError
from greed.eventstore.keys import STREAM_ID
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
        yield _fetch(source)
        return
    try:
        with click.open_file(source, "rb") as file:
            yield cast("BinaryIO", file)
    except OSError as error:
        hint = " For a game on a server, give the full URL, starting with http." * bool(
            STREAM_ID.search(source)
        )
        raise Unreadable(f"Cannot read {excerpt(source, 200)}: {error.strerror}.{hint}") from None


def _fetch(url: str) -> BinaryIO:
    body, hooks = io.BytesIO(), {"response": [_drop_body_of_redirect]}
    try:
        url = _log_url(url)
        with (
            http_client(url, timeout=30, follow_redirects=True, event_hooks=hooks) as http,
            http.stream("GET", url) as response,
        ):
            for piece in response.iter_bytes():
                body.write(piece)
                if body.tell() > MAX_LENGTH:
                    raise Unreadable(f"The reply {TOO_LONG}.")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ApiError) as error:
        cause = error.detail if isinstance(error, ApiError) else str(error)
        raise Unreadable(f"Cannot fetch {excerpt(url, 200)}: {cause}") from None
    body.seek(0)
    if response.is_success:
        return body
    try:
        cause = excerpt(json.loads(body.read(2**16))["detail"], 200)
    except (ValueError, LookupError, TypeError, RecursionError):
        cause = ""
    raise Unreadable(f"{excerpt(url, 200)} answered {response.status_code}. {cause}".strip())


def _drop_body_of_redirect(response: httpx.Response) -> None:
    """Before it follows a redirect, httpx would read the whole body, however long it is."""
    if response.has_redirect_location and isinstance(response.stream, httpx.SyncByteStream):
        response.stream.close()
        response.stream = httpx.ByteStream(b"")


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
