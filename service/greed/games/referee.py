"""Load, decide, append: the one way in which a stored game changes."""

from collections.abc import Callable
from typing import NamedTuple

import structlog

from greed.games.credentials import IdempotentRequest
from greed.games.refusals import StaleVersion
from greed.redis_link.errors import StoreUnavailable
from greed.rules.commands import Expire
from greed.rules.decide import Decision, decide
from greed.rules.dice import SecretDice
from greed.rules.refusals import Refusal
from greed.rules.state import Game
from greed.storage.jobs import Jobs
from greed.storage.records import RequestRecord, Secrets
from greed.storage.store import GameStore, Stored

Clock = Callable[[], int]

_ATTEMPTS = 25

_log = structlog.get_logger()


class Change(NamedTuple):
    decision: Decision
    secrets: Secrets | None = None
    salt: str = ""


class Outcome(NamedTuple):
    """The game as a request left it, that request's events as JSON, and its credentials' salt."""

    game: Game
    lines: list[bytes]
    salt: str


def dice_of(stored: Stored) -> SecretDice:
    return SecretDice(bytes.fromhex(stored.secrets.dice))


class Referee:
    def __init__(self, store: GameStore, jobs: Jobs, clock: Clock) -> None:
        self.store = store
        self.clock = clock
        self._jobs = jobs

    def carry_out(
        self,
        game_id: str,
        keyed: IdempotentRequest | None,
        scope: str,
        plan: Callable[[Stored, int], Change],
    ) -> Outcome:
        """Applies `plan` to the game as it stands, again if someone else gets in first."""
        request = keyed.name(scope) if keyed else ""
        for _ in range(_ATTEMPTS):
            stored = self.store.load(game_id, request)
            if keyed and stored.record:
                return self.repeat(stored, keyed, stored.record)
            now = self.clock()
            if stored.game.is_overdue(now):
                self.expire(stored, now)
                continue
            try:
                change = plan(stored, now)
            except Refusal as refusal:
                refusal.version = stored.game.version
                raise
            if outcome := self.commit(stored, change, keyed, request):
                return outcome
        raise StaleVersion(stored.game.version, self.store.load(game_id).game.version)

    def repeat(self, stored: Stored, keyed: IdempotentRequest, record: RequestRecord) -> Outcome:
        keyed.check_same(record)
        game = stored.game
        lines = self.store.read(game.id, record.first - 1, record.last - record.first + 1).lines
        if game.version != record.last:
            game = self.store.game_at(game.id, record.last)
        return Outcome(game, lines, record.salt)

    def expire(self, stored: Stored, now: int) -> None:
        self.commit(stored, Change(decide(stored.game, Expire(), dice_of(stored), now)))

    def commit(
        self,
        stored: Stored | None,
        change: Change,
        keyed: IdempotentRequest | None = None,
        request: str = "",
    ) -> Outcome | None:
        """None, with nothing changed, if the game has moved on since it was loaded."""
        (game, entries), secrets, salt = change
        record = keyed and RequestRecord(
            keyed.fingerprint(), entries[0].version, game.version, salt
        )
        lines = self.store.append(stored, game, entries, secrets, request, record)
        if lines is None:
            return None
        if game.ai_on_turn():
            try:
                self._jobs.move_on(game)
            except StoreUnavailable as refusal:
                # The move is safe, and the sweeper will find the turn.
                _log.warning("AI turn not queued", game=game.id, cause=repr(refusal.__cause__))
        return Outcome(game, lines, salt)
