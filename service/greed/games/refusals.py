"""The refusals that come from serving a game, and not from its rules."""

from greed.rules.refusals import Refusal


class InviteInvalid(Refusal):
    code = "invite_invalid"


class NotYourSeat(Refusal):
    code = "not_your_seat"


class StaleVersion(Refusal):
    code = "stale_version"

    def __init__(self, asked: int, version: int) -> None:
        super().__init__(
            f"The game is at version {version}, not {asked}. Fetch it again before you retry.",
            version=version,
        )


class PreconditionFailed(Refusal):
    code = "precondition_failed"
