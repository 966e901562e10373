"""The headers of requests and replies."""

import re
import uuid
from typing import Any

from flask import request
from marshmallow import Schema, ValidationError, fields

from greed.api.schemas.base import QueryInteger, checked_by, described
from greed.eventstore.idempotency import IdempotentRequest

_MAX_KEY = 255
_KEY = re.compile(rf"[!-~][ -~]{{0,{_MAX_KEY - 1}}}")


def _key_error(key: str) -> str | None:
    return None if _KEY.fullmatch(key) else f"Must be 1 to {_MAX_KEY} printable ASCII characters."


class _RandomUuid(fields.String):
    """A version 4 UUID, which the spec declares as a plain string.

    marshmallow's UUID field would declare `format: uuid`. For that, openapi-python-client gives
    httpx a UUID object as the header's value, which httpx refuses.
    """

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        checked_by(_key_error)(value)
        try:
            key = uuid.UUID(value.strip('"'))
        except ValueError:
            key = None
        if key is None or key.version != 4:
            raise ValidationError(
                "Must be a new random (version 4) UUID on this route, because anyone who repeats "
                "the key gets the credentials in the reply."
            )
        return str(key)


class _Version(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return QueryInteger().deserialize(value) if value else None


class MoveHeaders(Schema):
    idempotency_key = fields.String(
        data_key="Idempotency-Key",
        validate=checked_by(_key_error),
        **described(
            "This makes the request safe to retry. Choose any text that this seat has not used "
            "before. For 24 hours, the same request with the same key gets the first reply and "
            "changes nothing.",
            pattern=f"^{_KEY.pattern}$",
        ),
    )


class SeatingHeaders(Schema):
    """For requests whose reply has credentials. A repeat gets them too, so the key is a secret."""

    idempotency_key = _RandomUuid(
        data_key="Idempotency-Key",
        **described(
            "This makes the request safe to retry. Send a new random (version 4) UUID. For 24 "
            "hours, the same request with the same UUID gets the first reply, including its "
            "credentials, so keep the UUID secret.",
            pattern="^[0-9A-Fa-f-]{32,36}$",
        ),
    )


class NewKeyHeaders(Schema):
    idempotency_key = _RandomUuid(
        data_key="Idempotency-Key",
        required=True,
        **described(
            "Send a new random (version 4) UUID. If the reply is lost, you have 24 hours to "
            "repeat the request with the old account key and the same UUID, and get the new key "
            "again.",
            pattern="^[0-9A-Fa-f-]{32,36}$",
        ),
    )


class ConditionalHeaders(Schema):
    if_none_match = fields.String(
        data_key="If-None-Match",
        **described(
            "The `ETag` of an earlier reply. If the game has not changed since, the reply is a "
            "304 with no body."
        ),
    )


class StreamHeaders(Schema):
    last_event_id = _Version(
        data_key="Last-Event-ID",
        **described(
            "The version of the last event that you received. The stream continues after it, and "
            "`after` is ignored.",
            pattern="^[0-9]{0,15}$",
        ),
    )


def idempotent_request(
    action: str, body: dict[str, Any], headers: dict[str, str]
) -> IdempotentRequest | None:
    key = headers.get("idempotency_key")
    return None if key is None else IdempotentRequest(key, action, body)


def if_match() -> frozenset[str] | None:
    """Return the ETags in the request's `If-Match`, or `None` if any will do.

    No schema declares this header. As a parameter it would come before the body in the methods of
    the Java, Kotlin and C# SDKs, and so break every program that makes a move with them.
    """
    if not request.environ.get("HTTP_IF_MATCH") or request.if_match.star_tag:
        return None
    return frozenset(request.if_match.as_set(include_weak=True))  # A proxy may weaken an ETag.


def _reply_header(name: str, description: str, kind: str = "string") -> dict[str, Any]:
    return {name: {"description": description, "schema": {"type": kind}, "required": True}}


CHALLENGE = _reply_header("WWW-Authenticate", "This is always `Bearer`.")
ETAG = _reply_header("ETag", "A value that changes whenever the game does.")
LOCATION = _reply_header("Location", "The path of the new game.")
RETRY_AFTER = _reply_header(
    "Retry-After", "The number of seconds to wait before you try again.", "integer"
)
