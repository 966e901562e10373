"""Queueing what overdue games wait for: a lost AI turn, a clock, or a place in the standings."""

from collections.abc import Callable, Sequence
from itertools import chain, zip_longest

from greed.accounts.counting import UNCOUNTED
from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.eventstore.projections.timers import Timers
from greed.games.aggregate import TIMERS
from greed.games.jobs import GAME_QUEUES, STANDINGS
from greed.rules.state import Game
from greed.wiring import Service

BATCH = 200


def sweep(service: Service, most: int = BATCH) -> int:
    """Takes a batch of the overdue games that have no job waiting, and says how many."""
    return _sweep(service, TIMERS, GAME_QUEUES, service.jobs.queue_next_action, most)


def sweep_uncounted(service: Service, most: int = BATCH) -> int:
    """The same for the finished games that are yet to be counted in the standings."""
    return _sweep(service, UNCOUNTED, [STANDINGS], service.jobs.queue_standings, most)


def _sweep(
    service: Service,
    timers: Timers[Game],
    queues: Sequence[str],
    enqueue: Callable[[Game], None],
    most: int,
) -> int:
    link, now = service.games_link, service.clock()
    if not any(timers.overdue(link, now, 1)):
        return 0
    # A claim that cannot be queued would only lengthen the game's lease, up to a minute.
    service.jobs.check_writable()
    waiting = service.jobs.queued_games(*queues)
    in_turn = chain.from_iterable(zip_longest(*timers.overdue(link, now, len(waiting) + most)))
    unserved = [game_id for game_id in in_turn if game_id and game_id not in waiting]
    # A job that came before the sign would do nothing, and leave the game to wait out its lease.
    ready = [game_id for game_id in unserved[:most] if not service.clocks.awaits_sign(game_id)]
    claimed = 0
    for game_id in timers.claim(link, ready, now):
        claimed += 1
        try:
            enqueue(service.store.load(game_id).state)
        except StreamNotFound:
            service.store.remove_leftovers(game_id)
            timers.clear(link, game_id)
        except UnreadableStream:
            continue
    return claimed
