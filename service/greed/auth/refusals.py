"""The refusals that concern a credential, or the idempotency key that it was derived from."""

from greed.rules.refusals import Refusal


class TokenRequired(Refusal):
    code = "token_required"


class TokenInvalid(Refusal):
    code = "token_invalid"


class IdempotencyKeyReused(Refusal):
    code = "idempotency_key_reused"
