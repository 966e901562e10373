"""Why a request was turned down. A refusal changes nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar


class Refusal(Exception):
    code: ClassVar[str]

    def __init__(
        self, detail: str, *, field: str | None = None, version: int | None = None
    ) -> None:
        super().__init__(detail)
        self.detail = detail
        self.field = field
        self.version = version


class InvalidRequest(Refusal):
    code = "invalid_request"


class NotScoring(Refusal):
    code = "not_scoring"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class WrongPhase(Refusal):
    code = "wrong_phase"


class BankTooSmall(Refusal):
    code = "bank_too_small"


class MustRoll(Refusal):
    code = "must_roll"


class NotRealDice(Refusal):
    code = "not_real_dice"


class NothingToUndo(Refusal):
    code = "nothing_to_undo"


class CannotCorrect(Refusal):
    code = "cannot_correct"


class TooLong(Refusal):
    code = "too_long"


class GameNotStarted(Refusal):
    code = "game_not_started"


class GameHasStarted(Refusal):
    code = "game_started"


class GameIsFinished(Refusal):
    code = "game_finished"


class GameNotFinished(Refusal):
    code = "game_not_finished"


class GameFull(Refusal):
    code = "game_full"


class AlreadyResigned(Refusal):
    code = "already_resigned"


class InvalidLog(Refusal):
    """`version` is the first event that is wrong, where one is to blame."""

    code = "invalid_log"


def refuse_if_wrong(field: str, error: str | None) -> None:
    if error:
        raise InvalidRequest(error, field=field)


@contextmanager
def at_version(version: int) -> Iterator[None]:
    """Add the game's version to any refusal that is raised inside the block."""
    try:
        yield
    except Refusal as refusal:
        refusal.version = version
        raise
