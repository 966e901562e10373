"""The Flask application."""

import json
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from flask import Flask, Response, request

from greed.api.callers import recognise_trusted
from greed.api.context import AppContext
from greed.api.limits.shares import Shares
from greed.api.limits.throttle import Throttle
from greed.api.metrics import Metrics
from greed.api.middleware import RequestLog
from greed.api.problems import handle_errors
from greed.api.proxies import BehindProxies
from greed.api.routes import accounts, advice, games, health, history, moves, pages, rules
from greed.api.spec import GreedApi
from greed.settings import Settings
from greed.wiring import Service


class _SyncFlask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and each of smorest's decorators would ask again at every request."""
        return func


def create_app(service: Service, settings: Settings) -> Flask:
    app = _routed_app()
    metrics = Metrics(service)
    throttle = Throttle(service.queue_link, settings.rates, settings.streams_per_client)
    higher = settings.trusted_rates
    shares = Shares(settings.rates.get("work"))
    app.extensions["greed"] = AppContext(
        service,
        throttle,
        shares,
        Throttle(service.queue_link, higher),
        Shares(higher.get("work")),
        metrics,
    )
    if settings.trusted_accounts:
        app.before_request(partial(recognise_trusted, settings.trusted_accounts))
    handle_errors(app)
    app.wsgi_app = RequestLog(app.wsgi_app, settings.cors_origins, metrics)  # type: ignore[method-assign]
    if settings.trusted_proxies or settings.path_prefix:
        app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies, settings.path_prefix)  # type: ignore[method-assign]
    return app


@cache
def openapi_document() -> str:
    api: GreedApi = _routed_app().extensions["greed.api"]
    return api.document()


@lru_cache(maxsize=4)
def _document_at(root: str) -> bytes:
    """The first `url` in the document is that of its one server."""
    return openapi_document().replace('"url": "/"', f'"url": {json.dumps(root)}', 1).encode()


def _routed_app() -> Flask:
    app = _SyncFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    api = app.extensions["greed.api"] = GreedApi(app)
    for routes in (games, moves, accounts, history, advice, rules, health):
        api.register_blueprint(routes.blueprint)
    app.register_blueprint(pages.blueprint)

    @app.get("/openapi.json")
    def spec() -> Response:
        return Response(_document_at(request.script_root or "/"), content_type="application/json")

    return app
