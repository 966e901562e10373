"""The sweeper: it finds games whose timer has run out, and queues the job that each one needs.

That one mechanism redoes lost AI turns, runs turn clocks, ends idle games and counts standings.
"""

from collections.abc import Callable, Sequence
from itertools import chain, zip_longest

from greed.accounts.results.service import UNCOUNTED
from greed.eventstore import Maintenance, StreamNotFound, Timers, UnreadableStream
from greed.games.aggregate import TIMERS
from greed.games.jobs import GAME_QUEUES, STANDINGS
from greed.rules.state import Game
from greed.wiring import Service

BATCH = 200
SWEEP_SECONDS = 0.5


def sweep_when_due(
    service: Service, timers: Timers[Game], sweep: Callable[[Service], int], longest_pause: float
) -> float:
    """Sweep if a timer has run out. Return the seconds until the next one does, within bounds."""
    if (earliest := timers.earliest(service.games_link)) is None:
        return longest_pause
    if (ahead := (earliest - service.clock()) / 1000) > 0:
        return min(max(ahead, SWEEP_SECONDS), longest_pause)
    return 0 if sweep(service) == BATCH else SWEEP_SECONDS


def sweep(service: Service, limit: int = BATCH) -> int:
    """Queue a job for each of a batch of overdue games that has none waiting. Return how many."""
    return _sweep(service, TIMERS, GAME_QUEUES, service.jobs.queue_next_action, limit)


def sweep_uncounted(service: Service, limit: int = BATCH) -> int:
    """Do the same for the finished games that are not in the standings yet."""
    return _sweep(service, UNCOUNTED, [STANDINGS], service.jobs.queue_standings, limit)


def _sweep(
    service: Service,
    timers: Timers[Game],
    queues: Sequence[str],
    enqueue: Callable[[Game], None],
    limit: int,
) -> int:
    link, now = service.games_link, service.clock()
    # Claiming a game that cannot be queued would only lengthen its lease, up to a minute.
    service.jobs.check_writable()
    queued = service.jobs.queued_games(*queues)
    # Take from each partition in turn, so that a crowded one does not starve the others.
    overdue = chain.from_iterable(zip_longest(*timers.overdue(link, now, len(queued) + limit)))
    unserved = [game_id for game_id in overdue if game_id and game_id not in queued]
    # A job that ran before the heartbeat would do nothing, and the game would wait out its lease.
    ready = [each for each in unserved[:limit] if not service.clocks.awaits_heartbeat(each)]
    claimed = 0
    for game_id in timers.claim(link, ready, now):
        claimed += 1
        try:
            enqueue(service.store.load(game_id).state)
        except StreamNotFound:
            Maintenance(service.store).remove_leftovers(game_id)
            timers.clear(link, game_id)
        except UnreadableStream:
            continue
    return claimed
