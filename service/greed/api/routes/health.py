"""Routes for the operator: liveness, readiness and metrics."""

from flask import Response, current_app, request
from prometheus_client import CONTENT_TYPE_LATEST

from greed import wire
from greed.api.blueprint import Blueprint, operation_id, problems, service, settings
from greed.api.monitors import is_monitor
from greed.api.problems import Problem
from greed.eventstore.keys import PROBES

blueprint = Blueprint("operations", __name__, description="Health checks and metrics.")


@blueprint.get("/healthz")
@operation_id("getHealth")
@blueprint.response(200, wire.Health)
def get_health() -> wire.Health:
    """Check that the process is alive

    This check does not use Redis, because restarting the node would not end a Redis outage.
    """
    return wire.Health("ok")


@blueprint.get("/readyz")
@operation_id("getReadiness")
@blueprint.response(200, wire.Health)
@problems("not_found", "store_unavailable")
def get_readiness() -> wire.Health:
    """Check that moves can be stored

    Fails while Redis is down, full or read-only. Like the metrics, it is hidden from the public.
    """
    _hide_from_the_public()
    service().games_link.check_ready(PROBES)
    return wire.Health("ok")


@blueprint.get("/metrics")
@operation_id("getMetrics")
@blueprint.response(200, {"type": "string"}, content_type="text/plain", description="The metrics.")
@problems("not_found")
def get_metrics() -> Response:
    """Get Prometheus metrics

    Latency and viewers are added up over this node's processes. Queue depths and overdue turns
    describe the whole service, so every node reports the same values.

    Ask a node directly, from a private address. Through a proxy, the reply is a 404.
    """
    _hide_from_the_public()
    return Response(
        current_app.extensions["greed.metrics"].exposition(), content_type=CONTENT_TYPE_LATEST
    )


def _hide_from_the_public() -> None:
    if not is_monitor(request.environ, settings().monitors):
        raise Problem(
            "not_found",
            "This route is for operators. Ask a node directly over HTTP/1.1 from a private "
            "address, or list your address in GREED_MONITORS.",
        )
