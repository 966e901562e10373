"""Writes our logs, and the libraries', as JSON lines on standard error."""

import json
import logging
import sys
import time

import msgspec
import structlog
from structlog.typing import EventDict

from greed.support.times import format_time


def configure_logs(level: str) -> None:
    structlog.configure(
        processors=[_to_json],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, _to_json],
            foreign_pre_chain=[structlog.stdlib.add_logger_name],
        )
    )
    floor = {"debug": logging.INFO, "error": logging.ERROR}.get(level, logging.WARNING)
    handler.setLevel(floor)
    logging.basicConfig(handlers=[handler], level=floor, force=True)


def _to_json(logger: object, level: str, fields: EventDict) -> str:
    """Return the line in ASCII, so that a user's text cannot control a terminal that shows it."""
    if "exc_info" in fields:
        fields = structlog.processors.format_exc_info(logger, level, fields)
    at = format_time(time.time_ns() // 1_000_000)
    line = {"at": at, "level": "error" if level == "exception" else level, **fields}
    try:
        return msgspec.json.encode(line).decode("ascii")
    except (TypeError, UnicodeError):  # `json` is slower, but escapes and accepts anything.
        return json.dumps(line, default=repr, separators=(",", ":"))


def notice(text: str) -> None:
    """Print plain text, not JSON, for the person who started the command."""
    print(text, file=sys.stderr, flush=True)
