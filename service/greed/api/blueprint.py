"""What a route is written with: flask-smorest's Blueprint, more decorators, and `service()`.

A route's decorators run from the top down, and the first one that objects refuses the request. Put
the cheap checks above `arguments`: first the rate limit, then the token.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, current_app, request
from marshmallow import Schema

from greed import wire
from greed.api.limits import client_limits
from greed.api.parser import StrictParser
from greed.api.replies import json_reply
from greed.api.schemas.base import Query
from greed.api.schemas.replies import schema_of
from greed.eventstore import keys
from greed.settings import Settings
from greed.wiring import Service

View = Callable[..., Any]
Decorator = Callable[[View], View]

GAME_ID = {
    "name": "game_id",
    "in": "path",
    "description": "The game's id. Anyone who knows it can watch the game.",
    "schema": {"type": "string"},
    "example": "7d3f0c52a1b94e68b0c4d2e9f1a6573c",
}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def arguments(self, schema: type[Schema], **options: Any) -> Decorator:
        """Instantiate the schema once. Given a class, webargs would do so for each request."""
        decorator: Decorator = super().arguments(schema(), **options)
        return decorator

    def response(self, status_code: int, schema: Any = None, **options: Any) -> Decorator:
        """Describe the reply. If `schema` is a struct from `greed.wire`, also encode it.

        Such a view returns the struct, or a `Response` if it needs its own headers or status.
        """
        if not (isinstance(schema, type) and issubclass(schema, wire.Reply)):
            plain: Decorator = super().response(status_code, schema, **options)
            return plain
        options.setdefault("description", schema.__doc__)
        describe: Decorator = super().response(status_code, schema_of(schema), **options)

        def decorator(view: View) -> View:
            @wraps(view)
            def encoded(**arguments: Any) -> Response:
                reply = view(**arguments)
                return reply if isinstance(reply, Response) else json_reply(reply, status_code)

            return describe(encoded)

        return decorator


def settings() -> Settings:
    found: Settings = current_app.extensions["greed.settings"]
    return found


def service() -> Service:
    """Return the service of the current app."""
    found: Service = current_app.extensions["greed.service"]
    return found


def operation_id(name: str) -> Decorator:
    """Name a route in the spec, the log and the metrics."""

    def decorator(view: View) -> View:
        @wraps(view)
        def named(**arguments: Any) -> Any:
            environ = request.environ
            environ["greed.operation"] = name
            if keys.STREAM_ID.fullmatch(game_id := arguments.get("game_id", "")):
                environ["greed.game"] = game_id
            return view(**arguments)

        return documented(named, operationId=name)

    return decorator


def log_created(**ids: str) -> None:
    """Add what a request created to its log line, so that an id leads to the client's address."""
    request.environ["greed.created"] = ids


def rate_limited(limit_name: str) -> Decorator:
    """Count each request against the client's rate limit of this name."""

    def decorator(view: View) -> View:
        @wraps(view)
        def limited(**arguments: Any) -> Any:
            client_limits().charge(limit_name)
            return view(**arguments)

        return problems("rate_limited")(limited)

    return decorator


def costly(view: View) -> View:
    """Charge the view's CPU time to the client's `work` limit. Put this below `arguments`."""

    @wraps(view)
    def charged(**arguments: Any) -> Any:
        with client_limits().costly_work():
            return view(**arguments)

    return charged


def no_query(view: View) -> View:
    """Refuse every query parameter, for a route that takes none."""
    empty_schema = Query()

    @wraps(view)
    def checked(**arguments: Any) -> Any:
        if request.query_string:
            Blueprint.ARGUMENTS_PARSER.parse(empty_schema, location="query")
        return view(**arguments)

    return checked


def problems(*codes: str) -> Decorator:
    """List a route's own error codes in the spec, which adds the codes that all routes share."""
    return lambda view: documented(view, **{"x-problems": dict.fromkeys(codes)})


def documented(view: View, **fields: Any) -> View:
    """Add fields to the view's operation in the spec."""
    described: View = Blueprint.doc(**fields)(view)
    return described
