"""Gives a route the objects that belong to the current app."""

from flask import current_app

from greed.api.limits import client_limits as context
from greed.wiring import Service

__all__ = ["context", "service"]


def service() -> Service:
    found: Service = current_app.extensions["greed.service"]
    return found
