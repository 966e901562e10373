"""What every reply passes through: a request id, CORS, caching, one log line and one timing."""

import random
import re
from collections.abc import Iterable
from time import perf_counter
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import structlog

from greed.api.metrics import Metrics

Headers = list[tuple[str, str]]

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_EXPOSED = "ETag, Location, Retry-After, WWW-Authenticate, X-Request-Id"
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "DELETE, GET, POST"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, If-None-Match, "
        "Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "86400"),
]
_QUIET = ("getHealth", "getReadiness", "getMetrics")


class RequestLog:
    def __init__(self, app: WSGIApplication, origins: tuple[str, ...], metrics: Metrics) -> None:
        self._app = app
        self._origins = origins
        self._metrics = metrics
        self._log = structlog.get_logger().bind()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not (request_id and _REQUEST_ID.fullmatch(request_id)):
            request_id = f"{random.getrandbits(64):016x}"
        environ["greed.request_id"] = request_id

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            if "Cache-Control" not in dict(headers):
                headers.append(("Cache-Control", "no-store"))
            headers.append(("X-Request-Id", request_id))
            headers += self._cors(environ.get("HTTP_ORIGIN"))
            self._record(environ, status[:3], perf_counter() - began)
            return start_response(status, headers, exc_info)

        if (
            environ["REQUEST_METHOD"] == "OPTIONS"
            and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        ):
            environ["greed.operation"] = "preflight"
            start("204 No Content", list(_PREFLIGHT) if self._origins else [])
            return []
        return self._app(environ, start)

    def _cors(self, origin: str | None) -> Headers:
        if "*" in self._origins:
            return _allowing("*")
        allowed = _allowing(origin) if origin and origin in self._origins else []
        return [*allowed, ("Vary", "Origin")]

    def _record(self, environ: WSGIEnvironment, status: str, seconds: float) -> None:
        """Never the path, query or headers, where a careless client may have put a token."""
        operation = environ.get("greed.operation", "other")
        self._metrics.latency(operation, status).observe(seconds)
        fields = {
            "request_id": environ["greed.request_id"],
            "operation": operation,
            "status": int(status),
            "ms": round(seconds * 1000, 2),
            "client": environ.get("REMOTE_ADDR"),
            "game": environ.get("greed.game"),
        }
        if status >= "500":
            self._log.warning("request", **fields, cause=environ.get("greed.cause"))
        elif operation not in _QUIET:
            self._log.info("request", **fields)


def _allowing(origin: str) -> Headers:
    return [("Access-Control-Allow-Origin", origin), ("Access-Control-Expose-Headers", _EXPOSED)]
