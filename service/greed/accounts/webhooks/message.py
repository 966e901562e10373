"""The headers and the body that carry one notice, as Standard Webhooks defines them."""

import base64
import contextlib
import hmac

import msgspec

from greed import wire
from greed.accounts.keys import digest
from greed.accounts.views import notice_view
from greed.accounts.webhooks.store import Delivery
from greed.rules.refusals import InvalidRequest

_PREFIX = "whsec_"
_KEY_BYTES = range(24, 65)
_HOW_TO_MAKE_ONE = f"To make one: echo {_PREFIX}$(openssl rand -base64 32)"


def signing_key(secret: str) -> bytes:
    """Return the bytes that a secret stands for, or raise InvalidRequest without quoting it.

    This takes any padding, because release 1.2 stored such secrets.
    """
    encoded = secret.removeprefix(_PREFIX).rstrip("=")
    with contextlib.suppress(ValueError):
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
        if secret.startswith(_PREFIX) and len(key) in _KEY_BYTES:
            return key
    raise InvalidRequest(
        f"Must be {_PREFIX} and then 24 to 64 random bytes in base64. {_HOW_TO_MAKE_ONE}",
        field="secret",
    )


def check_new_secret(secret: str) -> None:
    """Raise InvalidRequest unless the secret is in canonical base64, as strict libraries need."""
    if secret != _PREFIX + base64.b64encode(signing_key(secret)).decode():
        raise InvalidRequest(
            "Its base64 must end exactly as an encoder writes it, with any = padding. Otherwise "
            f"some libraries cannot decode it. {_HOW_TO_MAKE_ONE}",
            field="secret",
        )


def signed_message(delivery: Delivery, now: int) -> tuple[dict[str, str], bytes]:
    """Return the headers and the body. Only the time and the signature differ between attempts."""
    data = notice_view(delivery.number, delivery.notice)
    body = msgspec.json.encode(wire.WebhookMessage(data.type, data.at, data))
    # The id is not made from the number, which a failover can give to another notice.
    message_id = f"msg_{digest(delivery.account, delivery.notice.mark())}"
    seconds = now // 1000
    signed = f"{message_id}.{seconds}.".encode() + body
    signature = hmac.digest(signing_key(delivery.secret), signed, "sha256")
    headers = {
        "content-type": "application/json",
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
    }
    return headers, body
