"""Builds the Flask application from the routes, the limits and the middleware."""

import json
from functools import cache, lru_cache, partial

from flask import Flask, Response, redirect, request
from flask.typing import ResponseReturnValue

from greed.api.callers import recognise_trusted
from greed.api.compression import compress_replies
from greed.api.limits import Limits
from greed.api.metrics import Metrics
from greed.api.middleware import BehindProxies, RequestMiddleware
from greed.api.problems import handle_errors
from greed.api.routes import (
    account_cookie,
    accounts,
    advice,
    games,
    health,
    history,
    moves,
    pages,
    rules,
    rulings,
    webhooks,
)
from greed.api.spec import GreedApi
from greed.settings import Settings
from greed.wiring import Service


def create_app(service: Service, settings: Settings) -> Flask:
    app = _routed_app()
    metrics = Metrics(service)
    app.extensions["greed.service"] = service
    app.extensions["greed.settings"] = settings
    app.extensions["greed.metrics"] = metrics
    app.extensions["greed.limits"] = Limits(settings, service.queue_link, metrics.viewers)
    if settings.trusted_accounts:
        app.before_request(partial(recognise_trusted, settings.trusted_accounts))
    app.before_request(_add_slash_to_prefix)
    handle_errors(app)
    compress_replies(app)
    app.wsgi_app = RequestMiddleware(app.wsgi_app, settings.cors_origins, metrics)  # type: ignore[method-assign]
    if settings.trusted_proxies or settings.path_prefix:
        app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies, settings.path_prefix)  # type: ignore[method-assign]
    return app


def _add_slash_to_prefix() -> ResponseReturnValue | None:
    """Redirect /dice to /dice/ by path alone. Flask's own redirect would drop a proxy's HTTPS."""
    if request.environ.get("PATH_INFO"):
        return None
    return redirect(request.script_root + request.full_path.removesuffix("?"), 308)


@cache
def openapi_document() -> str:
    api: GreedApi = _routed_app().extensions["greed.api"]
    return api.document()


@lru_cache(maxsize=4)
def _document_at(root: str) -> bytes:
    """Return the spec with `root` as its server's URL, which is the first `url` in the text."""
    return openapi_document().replace('"url": "/"', f'"url": {json.dumps(root)}', 1).encode()


def _routed_app() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    api = app.extensions["greed.api"] = GreedApi(app)
    for routes in (games, moves, accounts, rulings, webhooks, history, advice, rules, health):
        api.register_blueprint(routes.blueprint)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(account_cookie.blueprint)

    @app.get("/openapi.json")
    def spec() -> Response:
        return Response(_document_at(request.script_root or "/"), content_type="application/json")

    return app
