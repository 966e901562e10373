"""flask-smorest's Blueprint with the strict parser, and the decorators that go beside its own.

A route's decorators run from the top down, and it is refused by the first that objects. The cheap
refusals therefore go above `arguments`: the rate limit, then the token.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

import flask_smorest
from flask import Response, request
from marshmallow import Schema

from greed.api.context import context
from greed.api.parser import StrictParser
from greed.api.schemas.base import Query
from greed.eventstore import keys

View = Callable[..., Response]
Decorator = Callable[[View], View]

GAME_ID = {
    "name": "game_id",
    "in": "path",
    "description": "The game's id. Whoever has it may watch.",
    "schema": {"type": "string"},
    "example": "7d3f0c52a1b94e68b0c4d2e9f1a6573c",
}


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = StrictParser()

    def arguments(self, schema: type[Schema], **options: Any) -> Decorator:
        """Makes the schema once: given a class, webargs would make one for each request."""
        decorator: Decorator = super().arguments(schema(), **options)
        return decorator

    def response(self, status_code: int, schema: Any = None, **options: Any) -> Decorator:
        """Describes a reply by its schema's docstring, unless it is given a description."""
        options.setdefault("description", schema.__doc__)
        decorator: Decorator = super().response(status_code, schema, **options)
        return decorator


def operation_id(name: str) -> Decorator:
    """Names a route in the spec, the log and the metrics."""

    def decorator(view: View) -> View:
        @wraps(view)
        def named(**arguments: Any) -> Response:
            environ = request.environ
            environ["greed.operation"] = name
            if keys.STREAM_ID.fullmatch(game_id := arguments.get("game_id", "")):
                environ["greed.game"] = game_id
            return view(**arguments)

        return documented(named, operationId=name)

    return decorator


def rate_limited(tier: str) -> Decorator:
    def decorator(view: View) -> View:
        @wraps(view)
        def limited(**arguments: Any) -> Response:
            context().charge(tier)
            return view(**arguments)

        return problems("rate_limited")(limited)

    return decorator


def costly(view: View) -> View:
    """For a view whose cost varies. It goes below `arguments`, which charges for a long body."""

    @wraps(view)
    def charged(**arguments: Any) -> Response:
        with context().costly_work():
            return context().held_until_sent(view(**arguments))

    return charged


def no_query(view: View) -> View:
    """Refuses any query parameter by name, on a route that takes none."""
    nothing = Query()

    @wraps(view)
    def checked(**arguments: Any) -> Response:
        if request.query_string:
            Blueprint.ARGUMENTS_PARSER.parse(nothing, location="query")
        return view(**arguments)

    return checked


def problems(*codes: str) -> Decorator:
    """Documents a route's own error codes. The spec adds those of every such route."""
    return lambda view: documented(view, **{"x-problems": dict.fromkeys(codes)})


def documented(view: View, **fields: Any) -> View:
    described: View = Blueprint.doc(**fields)(view)
    return described
