"""Setting, reading and deleting an account's webhook."""

from typing import Any

from flask import Response

from greed import wire
from greed.accounts.credentials import KeyInvalid
from greed.accounts.views import webhook_view
from greed.accounts.webhooks.message import check_new_secret
from greed.accounts.webhooks.store import Webhook
from greed.accounts.webhooks.urls import allowed_url
from greed.api.blueprint import Blueprint, no_query, operation_id, problems, rate_limited, service
from greed.api.callers import key_required
from greed.api.problems import Problem
from greed.api.replies import no_content
from greed.api.schemas import webhooks as schemas

blueprint = Blueprint(
    "webhooks",
    __name__,
    description="Have your notices posted to a URL, so that your app needs no process that polls. "
    "The requests follow the Standard Webhooks specification.",
)


@blueprint.put("/v1/account/webhook")
@operation_id("setWebhook")
@rate_limited("accounts")
@key_required
@no_query
@blueprint.arguments(schemas.SetWebhookRequestSchema, example=schemas.EXAMPLE)
@blueprint.response(200, wire.Webhook)
@problems("cursor_expired")
def set_webhook(key: str, body: dict[str, Any]) -> wire.Webhook:
    """Set your webhook

    An account has one. Setting it again replaces the URL and the secret, turns it back on after a
    410, and retries at once.
    """
    account = service().accounts.authenticate(key)
    url, secret, after = body["url"], body["secret"], body.get("after")
    allowed_url(url, service().webhook_hosts)
    check_new_secret(secret)
    if after is not None:
        service().notices.page(account, after, limit=1)  # Refuses a cursor that has expired.
    if (delivered := service().webhooks.set(account, url, secret, after)) is None:
        raise KeyInvalid
    return webhook_view(Webhook(url, secret, delivered))


@blueprint.get("/v1/account/webhook")
@operation_id("getWebhook")
@rate_limited("requests")
@key_required
@no_query
@blueprint.response(200, wire.Webhook)
@problems("not_found")
def get_webhook(key: str) -> wire.Webhook:
    """Get your webhook

    It shows how far delivery has got, and why it is failing if it is.
    """
    if not (webhook := service().webhooks.get(service().accounts.authenticate(key))):
        raise Problem("not_found", "You have no webhook. Set one with PUT /v1/account/webhook.")
    return webhook_view(webhook)


@blueprint.delete("/v1/account/webhook")
@operation_id("deleteWebhook")
@rate_limited("requests")
@key_required
@no_query
@blueprint.response(204, description="You have no webhook.")
def delete_webhook(key: str) -> Response:
    """Delete your webhook

    Its URL and its secret are erased. Your notices stay, and you can still list them.
    """
    service().webhooks.delete(service().accounts.authenticate(key))
    return no_content()
