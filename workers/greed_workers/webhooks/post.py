"""One webhook request, with a limit on the time and the bytes that the receiver can cost.

It uses h11, the parser inside httpx, because httpx cannot limit how much it reads before a status.
Nothing here follows a redirect, keeps a cookie, or takes a proxy from the environment.
"""

import asyncio
import math
import os
import socket
import ssl
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import cache

import certifi
import h11

from greed.accounts.webhooks.store import Failure
from greed.accounts.webhooks.urls import WebhookUrl

_MAX_REPLY_BYTES = 32 * 1024
_READ_BYTES = 1024
_NEXT_ADDRESS_SECONDS = 0.25  # When to try a host's next address too, as RFC 8305 recommends.


async def post(
    url: WebhookUrl, headers: Mapping[str, str], body: bytes, seconds: float
) -> Failure | None:
    """Send the request, and return why it failed, if it did. The receiver is never quoted."""
    try:
        async with asyncio.timeout(seconds):
            reply = await _exchange(url, headers, body)
    except TimeoutError:
        return Failure(f"The receiver did not answer within {seconds:g} s.")
    except socket.gaierror:
        return Failure("The host name could not be resolved.")
    except ssl.SSLCertVerificationError:
        return Failure("The receiver's TLS certificate is not trusted, or not valid for this host.")
    except ssl.SSLError:
        return Failure("The TLS connection failed. Check that this port serves HTTPS.")
    except OSError:
        return Failure("The connection could not be made, or was broken.")
    except h11.RemoteProtocolError:
        return Failure("The receiver closed the connection, or its reply was not valid HTTP.")
    if (status := reply.status_code) == 410:
        return Failure("The receiver answered 410, so the webhook is off. Set it again.", gone=True)
    if 300 <= status < 400:
        return Failure(f"The receiver answered {status}, and redirects are not followed.")
    if 200 <= status < 300:
        return None
    return Failure(f"The receiver answered {status}.", retry_after_ms=_retry_after_ms(reply))


def _retry_after_ms(reply: h11.Response) -> int:
    """Read `Retry-After`, which is in seconds or a date. Return 0 if it is missing or invalid."""
    value = dict(reply.headers).get(b"retry-after", b"")
    try:
        if value.isdigit():
            return int(value) * 1000
        date = parsedate_to_datetime(value.decode())
        wait = date.replace(tzinfo=date.tzinfo or UTC) - datetime.now(UTC)
    except (ValueError, OverflowError):
        return 0
    return max(math.ceil(wait.total_seconds() * 1000), 0)


@cache
def _tls_context() -> ssl.SSLContext:
    """Trust the authorities that OpenSSL is given, or Mozilla's if it is given none.

    python.org's build for macOS comes with none. Adding Mozilla's everywhere would undo the choice
    of an operator who has narrowed the list.
    """
    paths = ssl.get_default_verify_paths()
    is_chosen = paths.openssl_cafile_env in os.environ or paths.openssl_capath_env in os.environ
    has_own = is_chosen or paths.cafile or paths.capath
    return ssl.create_default_context(cafile=None if has_own else certifi.where())


async def _exchange(url: WebhookUrl, headers: Mapping[str, str], body: bytes) -> h11.Response:
    """Send the request, and return the reply as soon as its headers have arrived."""
    http = h11.Connection(h11.CLIENT, max_incomplete_event_size=_MAX_REPLY_BYTES)
    ours = {"host": url.authority, "user-agent": "greed", "content-length": str(len(body))}
    request = h11.Request(method="POST", target=url.path, headers=[*ours.items(), *headers.items()])
    tls = _tls_context() if url.https else None
    reader, writer = await asyncio.open_connection(
        url.host, url.port, ssl=tls, happy_eyeballs_delay=_NEXT_ADDRESS_SECONDS
    )
    try:
        writer.write(http.send(request) + http.send(h11.Data(data=body)))
        received = 0
        while not isinstance(event := http.next_event(), h11.Response):
            if event is h11.NEED_DATA:
                data = await reader.read(_READ_BYTES)
                if (received := received + len(data)) > _MAX_REPLY_BYTES:
                    raise h11.RemoteProtocolError("the headers are too long")
                http.receive_data(data)
            elif not isinstance(event, h11.InformationalResponse):
                raise h11.RemoteProtocolError("there is no reply")
        return event
    finally:
        writer.transport.abort()  # A polite TLS close would wait for the receiver.
