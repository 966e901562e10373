"""Sends requests to one service, and retries them so that each takes effect at most once."""

import random
import re
import time
import uuid
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from itertools import count
from typing import Any

import httpx
import msgspec

from greed import wire
from greed.client.errors import ApiError
from greed.support.text import excerpt
from greed.wire.convert import AnyReply

_RETRY_STATUSES = (429, 502, 503, 504)
_NO_BODY_STATUSES = (202, 204)
_CONNECT_SECONDS = 5
_REPLY_SECONDS = 30
# Until the service has answered once, a broken connection probably means a wrong URL.
_FIRST_CONTACT_SECONDS = 1.0
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Connection:
    def __init__(
        self, url: str, retry_seconds: float, on_retry: Callable[[ApiError], None] | None
    ) -> None:
        self.url = _service_url(url)
        self.retry_seconds = retry_seconds
        self._on_retry = on_retry
        # Loading the certificates takes longer than twenty moves, so plain HTTP does without.
        # Each iterator holds a connection, so their number is not limited.
        self._http = http_client(
            self.url, verify=self.url.startswith("https:"), limits=httpx.Limits()
        )
        self._has_answered = False
        # The idempotency keys of the requests that ended without an answer. If the caller repeats
        # such a request, it gets the same key.
        self._unanswered: dict[object, str] = {}

    def close(self) -> None:
        self._http.close()

    def request(
        self,
        method: str,
        path: str,
        credential: str | None = None,
        *,
        query: Mapping[str, Any] | None = None,
        body: object = None,
        idempotency_key: str | None = None,
        retry_seconds: float | None = None,
        on_retry: Callable[[ApiError], None] | None = None,
    ) -> dict[str, Any] | None:
        """Return the reply's JSON, or `None` after a 202 or a 204. `path` follows `/v1/`."""
        params = {name: value for name, value in (query or {}).items() if value is not None}
        content = None if body is None else msgspec.json.encode(body, enc_hook=_from_numpy)
        identity = (path, credential, content)
        headers = {"Content-Type": "application/json"} if content else {}
        if credential is not None:
            headers["Authorization"] = _bearer(credential)
        if method == "POST":
            key = idempotency_key or self._unanswered.pop(identity, None) or str(uuid.uuid4())
            headers["Idempotency-Key"] = key
        timeout = httpx.Timeout(_REPLY_SECONDS + params.get("wait", 0), connect=_CONNECT_SECONDS)
        request = self._http.build_request(
            method,
            f"{self.url}/v1/{path}",
            params=params,
            content=content,
            headers=headers,
            timeout=timeout,
        )
        try:
            limit = self.retry_seconds if retry_seconds is None else retry_seconds
            return self._send_with_retries(request, limit, on_retry)
        except BaseException as error:  # Ctrl-C also leaves a request unanswered.
            refused = isinstance(error, ApiError) and error.retry_after is None
            if method == "POST" and not refused:
                self._unanswered[identity] = key
            raise

    def decode(self, reply: object, kind: type[AnyReply]) -> AnyReply:
        try:
            return wire.from_json(reply, kind)
        except msgspec.ValidationError as error:
            detail = f"{self.url} did not answer as a Greed service of this release does: {error}."
            raise ApiError("unexpected_reply", f"{detail} Check the URL.") from None

    def _send_with_retries(
        self, request: httpx.Request, limit: float, on_retry: Callable[[ApiError], None] | None
    ) -> dict[str, Any] | None:
        failures, first_failure = count(), None
        while True:
            try:
                return self._send(request)
            except ApiError as error:
                if error.retry_after is None:
                    raise
                first_failure = first_failure or time.monotonic()
                allowed = limit if self._has_answered else min(limit, _FIRST_CONTACT_SECONDS)
                pause = max(error.retry_after, _backoff(next(failures)))
                if time.monotonic() - first_failure + pause > allowed:
                    raise
                for listener in filter(None, (self._on_retry, on_retry)):
                    listener(error)
            time.sleep(pause)

    def _send(self, request: httpx.Request) -> dict[str, Any] | None:
        try:
            response = self._http.send(request)
        except httpx.RequestError as error:
            raise self._unreachable(error) from None
        status, is_temporary = response.status_code, response.status_code in _RETRY_STATUSES
        body = _json_object(response.content)
        if status in _NO_BODY_STATUSES or (response.is_success and body is not None):
            self._has_answered = True
            return None if status in _NO_BODY_STATUSES else body

        retry_after = _retry_after(response) if is_temporary else None
        if body and isinstance(body.get("code"), str) and isinstance(body.get("detail"), str):
            self._has_answered = True
            extras = {name: body.get(name) for name in ("errors", "version", "next_after")}
            raise ApiError(body["code"], body["detail"], status, retry_after=retry_after, **extras)
        if is_temporary:  # A proxy is answering for the service.
            self._has_answered = True
            detail = f"{self.url} is unavailable ({status}). Try again soon."
            raise ApiError("unreachable", detail, status, retry_after=retry_after)
        answer = "a redirect" if response.is_redirect else status
        detail = f"{self.url} answered with {answer}, and not as a Greed service. Check the URL."
        raise ApiError("unexpected_reply", detail, status)

    def _unreachable(self, error: httpx.RequestError) -> ApiError:
        cause = excerpt(str(error).rstrip("."), 200) or type(error).__name__
        if self._has_answered:
            return ApiError(
                "unreachable", f"{self.url} cannot be reached ({cause}).", retry_after=0
            )
        never_sent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
        return ApiError(
            "unreachable",
            f"Nothing answered at {self.url} ({cause}). Check the URL, and that the service is "
            "running.",
            retry_after=None if never_sent else 0,
        )


def http_client(url: str, **options: Any) -> httpx.Client:
    """Return an HTTP client that uses the environment's proxy, unless `url` is on loopback."""
    try:
        return httpx.Client(trust_env=httpx.URL(url).host not in _LOOPBACK, **options)
    except ImportError:
        cause = "a SOCKS proxy needs `pip install socksio`"
    except (ValueError, httpx.InvalidURL):  # Its message could quote the proxy's password.
        cause = "it is not the URL of an HTTP or SOCKS5 proxy"
    except OSError as error:
        detail = f"Cannot read SSL_CERT_FILE: {excerpt(str(error))}."
        raise ApiError("unreachable", detail) from None
    raise ApiError("unreachable", f"Cannot use ALL_PROXY, HTTPS_PROXY or HTTP_PROXY: {cause}.")


def _service_url(given: str) -> str:
    """Return the URL with no final slash or `/v1`. The error omits it, as it may hold a secret."""
    try:
        url = httpx.URL(str(given).strip())
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        detail = "The service's URL must look like http://127.0.0.1:8000, with no user name."
        raise ApiError("invalid_url", detail)
    return str(url.copy_with(query=None, fragment=None)).rstrip("/").removesuffix("/v1")


def _bearer(credential: str) -> str:
    """Check the credential here, because httpx's own error for a bad header would quote it."""
    if not re.fullmatch("[!-~]+", credential.strip()):
        detail = "This key or token is empty, or has characters that none has. Copy it again."
        raise ApiError("token_invalid", detail)
    return f"Bearer {credential.strip()}"


def _from_numpy(value: Any) -> object:
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A request cannot hold a `{type(value).__name__}`.")


def _json_object(content: bytes) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(content, type=dict)
    except msgspec.DecodeError:
        return None


def _retry_after(response: httpx.Response) -> float:
    asked = response.headers.get("Retry-After", "0")
    if asked.isdecimal():
        return int(asked)
    try:
        return parsedate_to_datetime(asked).timestamp() - time.time()
    except ValueError:
        return 0


def _backoff(failures: int) -> float:
    """Return the seconds to wait. The random part keeps clients from all returning at once."""
    return min(0.05 * 2.0 ** min(failures, 10), 4) * random.uniform(0.5, 1)
