"""An account's webhook, and the requests that it sends."""

from marshmallow import fields, validate

from greed.accounts.webhooks.urls import MAX_URL
from greed.api.schemas.accounts import NoticeSchema
from greed.api.schemas.base import (
    Reply,
    Request,
    StrictInteger,
    TrimmedString,
    described,
    integer,
    string,
    time,
)

_URL = "https://bot.example.com/greed"

EXAMPLE = {"url": _URL, "secret": "whsec_UmVwbGFjZSB0aGlzIHdpdGggcmFuZG9tIGJ5dGVzLi4="}


class SetWebhookRequestSchema(Request):
    """Where to send your notices, and how to sign them."""

    url = TrimmedString(
        required=True,
        **described(
            "The URL to post each notice to. The operator must have listed its host in "
            "`GREED_WEBHOOK_HOSTS`. It must use HTTPS, unless the host is on loopback.",
            _URL,
            maxLength=MAX_URL,
        ),
    )
    secret = TrimmedString(
        required=True,
        **described(
            "The secret that signs each request: `whsec_` and then 24 to 64 random bytes in "
            "base64. No reply shows it."
        ),
    )
    after = StrictInteger(
        validate=validate.Range(min=0),
        **described(
            "Send the notices after this number. If you leave it out, a new webhook starts after "
            "your latest notice, and an existing one goes on from where it is."
        ),
    )


class WebhookSchema(Reply):
    """Your webhook, and how far it has got."""

    url = string("The URL that your notices are posted to.", _URL)
    delivered = integer("The notices after this number are still to be sent.", 7)
    failing_since = time(
        "When the current run of failed attempts began. It is null if the last one succeeded.",
        null=True,
    )
    last_error = string(
        "Why the last attempt failed, in words for a person. It is null if it succeeded.", null=True
    )


class WebhookMessageSchema(Reply):
    """The body of a request to your webhook."""

    type = string("The notice's `type`. Answer 2xx to a type that you do not know.", "your_turn")
    timestamp = time("The notice's `at`.")
    data = fields.Nested(NoticeSchema)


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
