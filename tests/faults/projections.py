"""Whether the background projections have done their work. Each has a check in `_CHECKS`."""

from contextlib import suppress

from greed.accounts.results.service import UNCOUNTED
from greed.eventstore.projections.dead_letters import DeadLetters
from greed.games.codec import ends_the_game
from tests.faults.accounts import account_breaches
from tests.faults.history import Breach
from tests.support.processes import eventually


def projection_breaches(service, patience=60):
    """Gives the workers time to empty the outbox and count the games first."""
    with suppress(AssertionError):
        eventually(lambda: not service.outbox.length(), patience)
        eventually(lambda: not UNCOUNTED.count_overdue(service.games_link, 2**50), 3 * patience)
        eventually(lambda: not service.outbox.length(), patience)  # Counting appends results.
    return [breach for check in _CHECKS for breach in check(service)]


def _left_undone(service):
    if waiting := service.outbox.length():
        yield Breach("behind", "", f"{waiting} entries are still in the outbox")
    for name, count in DeadLetters(service.outbox).counts().items():
        if count:
            yield Breach("set aside", "", f"{count} entries, by {name}")


def _unpacked(service):
    log = service.store.log
    for game in log.stream_ids():
        if ends_the_game((page := log.read(game, limit=1)).last) and not page.packed:
            yield Breach("unpacked", game, "it has finished")


_CHECKS = (_left_undone, _unpacked, account_breaches)
