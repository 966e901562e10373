"""Refusals that come from serving a game rather than from its rules."""

from greed.rules.refusals import Refusal


class TokenRequired(Refusal):
    code = "token_required"


class TokenInvalid(Refusal):
    code = "token_invalid"


class InviteInvalid(Refusal):
    code = "invite_invalid"


class IdempotencyKeyReused(Refusal):
    code = "idempotency_key_reused"


class NotYourSeat(Refusal):
    code = "not_your_seat"


class StaleVersion(Refusal):
    code = "stale_version"

    def __init__(self, asked: int, version: int) -> None:
        super().__init__(
            f"The game is at version {version}, not {asked}. Fetch it again and go on from there.",
            version=version,
        )
