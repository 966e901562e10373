"""The headers of requests, and of replies."""

import re
import uuid
from typing import Any

from marshmallow import Schema, ValidationError, fields

from greed.api.schemas.base import QueryWhole, about, passing
from greed.eventstore.idempotency import IdempotentRequest

_MAX_KEY = 255
_KEY = re.compile(rf"[!-~][ -~]{{0,{_MAX_KEY - 1}}}")


def _key_fault(key: str) -> str | None:
    return None if _KEY.fullmatch(key) else f"Must be 1 to {_MAX_KEY} printable ASCII characters."


class _RandomUuid(fields.String):
    """Not marshmallow's UUID: for `format: uuid`, openapi-python-client passes httpx an object."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        passing(_key_fault)(value)
        try:
            key = uuid.UUID(value.strip('"'))
        except ValueError:
            key = None
        if key is None or key.version != 4:
            raise ValidationError(
                "Must be a fresh random (version 4) UUID here, "
                "because a repeat is given the credentials."
            )
        return str(key)


class _Version(fields.String):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return QueryWhole().deserialize(value) if value else None


class MoveHeaders(Schema):
    idempotency_key = fields.String(
        data_key="Idempotency-Key",
        validate=passing(_key_fault),
        **about(
            "Any text that is new for this seat. For 24 hours, a repeat gets the first reply and "
            "changes nothing.",
            pattern=f"^{_KEY.pattern}$",
        ),
    )


class SeatingHeaders(Schema):
    """A repeat is given the tokens, so the key must be as hard to guess as they are."""

    idempotency_key = _RandomUuid(
        data_key="Idempotency-Key",
        **about(
            "A fresh random (version 4) UUID. For 24 hours, a repeat gets the first reply, "
            "credentials included, so keep the key as secret as they are.",
            pattern="^[0-9A-Fa-f-]{32,36}$",
        ),
    )


class NewKeyHeaders(Schema):
    idempotency_key = _RandomUuid(
        data_key="Idempotency-Key",
        required=True,
        **about(
            "A fresh random (version 4) UUID. For 24 hours, the old key with this UUID gets the "
            "first reply.",
            pattern="^[0-9A-Fa-f-]{32,36}$",
        ),
    )


class ConditionalHeaders(Schema):
    if_none_match = fields.String(data_key="If-None-Match", **about("An earlier reply's ETag."))


class StreamHeaders(Schema):
    last_event_id = _Version(
        data_key="Last-Event-ID",
        **about("The last version received. It wins over `after`.", pattern="^[0-9]{0,15}$"),
    )


def idempotent_request(
    action: str, body: dict[str, Any], headers: dict[str, str]
) -> IdempotentRequest | None:
    key = headers.get("idempotency_key")
    return None if key is None else IdempotentRequest(key, action, body)


def _reply_header(name: str, description: str, kind: str = "string") -> dict[str, Any]:
    return {name: {"description": description, "schema": {"type": kind}, "required": True}}


CHALLENGE = _reply_header("WWW-Authenticate", "`Bearer`.")
ETAG = _reply_header("ETag", "Changes when the game does.")
LOCATION = _reply_header("Location", "The game's path.")
RETRY_AFTER = _reply_header("Retry-After", "Seconds to wait.", "integer")
