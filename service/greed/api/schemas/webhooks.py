"""The request that sets a webhook, and the spec of the requests that a webhook receives."""

from marshmallow import validate

from greed.accounts.webhooks.urls import MAX_URL
from greed.api.schemas.base import (
    Request,
    StrictInteger,
    TrimmedString,
    described,
)
from greed.wire.accounts import WEBHOOK_URL

EXAMPLE = {"url": WEBHOOK_URL, "secret": "whsec_UmVwbGFjZSB0aGlzIHdpdGggcmFuZG9tIGJ5dGVzLi4="}


class SetWebhookRequestSchema(Request):
    """Where to send your notices, and how to sign them."""

    url = TrimmedString(
        required=True,
        **described(
            "The URL to post each notice to. The operator must have listed its host in "
            "`GREED_WEBHOOK_HOSTS`. It must use HTTPS, unless the host is on loopback.",
            WEBHOOK_URL,
            maxLength=MAX_URL,
        ),
    )
    secret = TrimmedString(
        required=True,
        **described(
            "The secret that signs each request: `whsec_` and then 24 to 64 random bytes in "
            "base64, with its `=` padding. No reply shows it."
        ),
    )
    after = StrictInteger(
        validate=validate.Range(min=0),
        **described(
            "Send the notices after this number. If you leave it out, a new webhook starts after "
            "your latest notice, and an existing one goes on from where it is."
        ),
    )


_HEADERS = {
    "webhook-id": "The message's id. It is the same in every attempt, so use it to skip repeats.",
    "webhook-timestamp": "The time of this attempt, in seconds since 1970.",
    "webhook-signature": "`v1,` and then the HMAC-SHA256 of `id.timestamp.body` in base64.",
}
# The spec's entry under `webhooks`.
NOTICE_OPERATION = {
    "operationId": "receiveNotice",
    # OpenAPI Generator writes a file for this tag, over that of any routes with the same tag.
    "tags": ["receiver"],
    "summary": "Receive a notice",
    "description": "The service sends this request to your webhook for each notice, in order and "
    "at least once. Verify it with a Standard Webhooks library.",
    "security": [],
    "parameters": [
        {
            "name": name,
            "in": "header",
            "required": True,
            "description": description,
            "schema": {"type": "string"},
        }
        for name, description in _HEADERS.items()
    ],
    "requestBody": {
        "required": True,
        "content": {
            "application/json": {"schema": {"$ref": "#/components/schemas/WebhookMessage"}}
        },
    },
    "responses": {
        "200": {"description": "Any 2xx means delivered. Any other status but 410 is retried."},
        "410": {"description": "Turn the webhook off."},
    },
}
