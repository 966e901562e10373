"""Downloads a game's log from a server."""

import io
import json
from typing import BinaryIO
from urllib.parse import urlsplit

import httpx

from greed.backup.json_texts import MAX_LENGTH, TOO_LONG
from greed.client.connection import http_client
from greed.client.errors import ApiError
from greed.rules.limits import ID
from greed.support.text import excerpt


def download(url: str) -> BinaryIO:
    """Return the log that a game's URL or link leads to, or raise ConnectionError."""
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
                    raise ConnectionError(f"The reply {TOO_LONG}.")
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ApiError) as error:
        cause = error.detail if isinstance(error, ApiError) else str(error)
        raise ConnectionError(f"Cannot fetch {excerpt(url, 200)}: {cause}") from None
    body.seek(0)
    if response.is_success:
        return body
    try:
        cause = excerpt(json.loads(body.read(2**16))["detail"], 200)
    except (ValueError, LookupError, TypeError, RecursionError):
        cause = ""
    raise ConnectionError(f"{excerpt(url, 200)} answered {response.status_code}. {cause}".strip())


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
    elif linked := ID.search(parts.fragment):
        game_id = linked[0]
    else:
        return url
    return f"{parts.scheme}://{parts.netloc}{root.rstrip('/')}/v1/games/{game_id}/log"
