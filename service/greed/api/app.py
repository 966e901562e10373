"""The Flask application."""

from collections.abc import Callable
from functools import cache
from typing import Any

from flask import Flask, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from greed.api.context import AppContext
from greed.api.metrics import Metrics
from greed.api.middleware import RequestLog
from greed.api.problems import handle_errors
from greed.api.routes import accounts, advice, games, health, history, moves, pages, rules
from greed.api.spec import GreedApi
from greed.api.throttle import Throttle
from greed.service import Service
from greed.settings import Settings


class _SyncFlask(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is async, and each of smorest's decorators would ask again at every request."""
        return func


def create_app(service: Service, settings: Settings) -> Flask:
    app = _routed_app()
    metrics = Metrics(service)
    app.extensions["greed"] = AppContext(
        service, Throttle(service.queue_link, settings.rates, settings.streams_per_client), metrics
    )
    handle_errors(app)
    app.wsgi_app = RequestLog(app.wsgi_app, settings.cors_origins, metrics)  # type: ignore[method-assign]
    if proxies := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)  # type: ignore[method-assign]
    return app


@cache
def openapi_document() -> str:
    api: GreedApi = _routed_app().extensions["greed.api"]
    return api.document()


def _routed_app() -> Flask:
    app = _SyncFlask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    api = app.extensions["greed.api"] = GreedApi(app)
    for routes in (games, moves, accounts, history, advice, rules, health):
        api.register_blueprint(routes.blueprint)
    app.register_blueprint(pages.blueprint)

    @app.get("/openapi.json")
    def spec() -> Response:
        return Response(openapi_document(), content_type="application/json")

    return app
