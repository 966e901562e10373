"""What a worker does beside its jobs. Each duty has a thread, so that none holds up another."""

import contextlib
from collections.abc import Iterator
from functools import partial

import structlog

from greed.accounts.results.service import UNCOUNTED
from greed.eventstore import Maintenance, Outbox, catch_up
from greed.eventstore.projections.consumers import Consumer
from greed.eventstore.projections.dead_letters import DeadLetters
from greed.eventstore.projections.lease import LeaseUnavailable
from greed.eventstore.projections.watcher import OutboxWatcher
from greed.games.aggregate import TIMERS
from greed.redis_link.retry import Step, repeating
from greed.wiring import Service
from greed_workers.sweeper import sweep, sweep_uncounted, sweep_when_due
from greed_workers.webhooks.sender import WebhookSender

_log = structlog.get_logger()


@contextlib.contextmanager
def duties_running(service: Service) -> Iterator[None]:
    """Run the duties until the block ends. Each returns the seconds until it should run again."""
    outbox, watcher = service.outbox, OutboxWatcher(service.outbox)
    webhooks = WebhookSender(service)
    watcher.listen(service.webhooks.channel, webhooks.wake)
    duties: dict[str, Step] = {
        # No game's timer is set less than 2 s ahead, so none is noticed over 0.5 s late.
        "sweeper": partial(sweep_when_due, service, TIMERS, sweep, longest_pause=2.5),
        "uncounted": partial(sweep_when_due, service, UNCOUNTED, sweep_uncounted, longest_pause=1),
        "outbox": watcher.poll,
        **{each.name: partial(_consume, outbox, watcher, each) for each in outbox.consumers},
        "webhooks": webhooks.run,
        "overdue webhooks": webhooks.sweep,
        "dead letters": DeadLetters(outbox).retry,
        "new projections": partial(_build_missing_projections, service),
        "retention": lambda: 0.05 if service.retention.remove_expired() else 15,
        "unused accounts": lambda: 0.05 if service.accounts.drop_unused() else 60,
        "unreadable streams": partial(_recheck_unreadable, service),
    }
    with repeating(duties), contextlib.closing(webhooks), contextlib.closing(watcher):
        yield


def _consume(outbox: Outbox, watcher: OutboxWatcher, consumer: Consumer) -> float:
    catch_up(outbox, consumer, watcher.wait(consumer))
    return 0


def _build_missing_projections(service: Service) -> float:
    """Build what the store lacks, as after an upgrade or an interrupted rebuild."""
    if unbuilt := service.rebuilder.unbuilt():
        with contextlib.suppress(LeaseUnavailable):
            built = service.rebuilder.build()
            _log.info("projections built", projections=sorted(unbuilt), streams=built.streams)
    return 5


def _recheck_unreadable(service: Service) -> float:
    Maintenance(service.store).recheck_unreadable()
    Maintenance(service.accounts.store).recheck_unreadable()
    Maintenance(service.results.store).recheck_unreadable()
    return 60
