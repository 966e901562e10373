"""Queueing what overdue games wait for: a lost AI turn, a turn clock or an idle limit."""

from itertools import chain, zip_longest

from greed.eventstore.errors import StreamNotFound, UnreadableStream
from greed.games.aggregate import TIMERS
from greed.games.jobs import GAME_QUEUES
from greed.service import Service

BATCH = 200


def sweep(service: Service, most: int = BATCH) -> int:
    """Takes a batch of the overdue games that have no job waiting, and says how many."""
    link, now = service.games_link, service.clock()
    if not any(TIMERS.overdue(link, now, 1)):
        return 0
    # A claim that cannot be queued would only lengthen the game's lease, up to a minute.
    service.jobs.check_writable()
    waiting = service.jobs.games_waiting(*GAME_QUEUES)
    in_turn = chain.from_iterable(zip_longest(*TIMERS.overdue(link, now, len(waiting) + most)))
    unserved = [game_id for game_id in in_turn if game_id and game_id not in waiting]
    # A job that came before the sign would do nothing, and leave the game to wait out its lease.
    ready = [game_id for game_id in unserved[:most] if not service.clocks.awaits_sign(game_id)]
    claimed = 0
    for game_id in TIMERS.claim(link, ready, now):
        claimed += 1
        try:
            service.jobs.move_on(service.store.load(game_id).state)
        except StreamNotFound:
            service.store.remove_leftovers(game_id)
        except UnreadableStream:
            continue
    return claimed
