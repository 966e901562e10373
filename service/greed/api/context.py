"""Gives a route the objects that belong to the current app."""

from flask import current_app

from greed.wiring import Service


def service() -> Service:
    found: Service = current_app.extensions["greed.service"]
    return found
