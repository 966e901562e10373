"""WSGI middleware, which every request passes through before it reaches Flask."""

import random
import re
from collections.abc import Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog

from greed.api.metrics import Metrics
from greed.settings import PATH_PREFIX

Headers = list[tuple[str, str]]

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_EXPOSED_HEADERS = "Date, ETag, Location, Retry-After, WWW-Authenticate, X-Request-Id"
_PREFLIGHT_HEADERS = [
    ("Access-Control-Allow-Methods", "DELETE, GET, PATCH, POST, PUT"),
    (
        "Access-Control-Allow-Headers",
        # The `*` lets through whatever else a page's tracing library adds. It never stands for
        # `Authorization`, and older browsers ignore it, so the usual headers are named too.
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-Match, If-None-Match, "
        "Last-Event-ID, X-Request-Id, X-Requested-With, baggage, sentry-trace, traceparent, "
        "tracestate, *",
    ),
    ("Access-Control-Max-Age", "86400"),
]
_UNLOGGED_OPERATIONS = ("getHealth", "getReadiness", "getMetrics", "page")


class RequestMiddleware:
    """Adds the request id, CORS and caching headers to each reply, and logs and times it."""

    def __init__(self, app: WSGIApplication, origins: tuple[str, ...], metrics: Metrics) -> None:
        self._app = app
        self._origins = origins
        self._metrics = metrics
        self._log = structlog.get_logger().bind()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_time = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = f"{random.getrandbits(64):016x}"
        environ["greed.request_id"] = request_id

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            given = dict(headers)
            if "Cache-Control" not in given:
                headers.append(("Cache-Control", "no-store"))
            headers.append(("X-Request-Id", request_id))
            if "Access-Control-Allow-Origin" not in given:
                headers += self._cors_headers(environ.get("HTTP_ORIGIN"))
            self._record(environ, status[:3], perf_counter() - start_time)
            return start_response(status, headers, exc_info)

        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            environ["greed.operation"] = "preflight"
            start("204 No Content", list(_PREFLIGHT_HEADERS) if self._origins else [])
            return []
        return self._app(environ, start)

    def _cors_headers(self, origin: str | None) -> Headers:
        if "*" in self._origins:
            return _allow_origin("*")
        allowed = _allow_origin(origin) if origin and origin in self._origins else []
        return [*allowed, ("Vary", "Origin")]

    def _record(self, environ: WSGIEnvironment, status: str, seconds: float) -> None:
        """Log and time a request. Its URL and headers are left out, as they may hold a token."""
        operation = environ.get("greed.operation", "other")
        self._metrics.latency(operation, status).observe(seconds)
        fields = {
            "request_id": environ["greed.request_id"],
            "operation": operation,
            "status": int(status),
            "ms": round(seconds * 1000, 2),
            "client": environ.get("REMOTE_ADDR"),
            "game": environ.get("greed.game"),
            **environ.get("greed.created", {}),
        }
        if status >= "500":
            self._log.warning("request", **fields, cause=environ.get("greed.cause"))
        elif operation not in _UNLOGGED_OPERATIONS:
            self._log.info("request", **fields)


def _allow_origin(origin: str) -> Headers:
    return [
        ("Access-Control-Allow-Origin", origin),
        ("Access-Control-Expose-Headers", _EXPOSED_HEADERS),
    ]


class BehindProxies:
    """Restores the client's address and the path prefix from the headers that proxies add.

    Werkzeug's `ProxyFix` is not safe for this. If a client sends an unclosed quote, `ProxyFix`
    reads the address that the proxy appended as part of the client's own value.
    """

    def __init__(self, app: WSGIApplication, proxies: int, prefix: str) -> None:
        self._app = app
        self._proxies = proxies
        self._prefix = prefix

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._proxies:
            chain = environ.get("HTTP_X_FORWARDED_FOR", "").rsplit(",", self._proxies)
            if len(chain) >= self._proxies and (address := chain[-self._proxies].strip()):
                environ["REMOTE_ADDR"] = address
        if self._prefix:
            environ["SCRIPT_NAME"] = self._prefix
        elif self._proxies and (given := environ.get("HTTP_X_FORWARDED_PREFIX")):
            prefix = given.rpartition(",")[2].strip().rstrip("/")
            if PATH_PREFIX.fullmatch(prefix):
                environ["SCRIPT_NAME"] = prefix
        return self._app(environ, start_response)
