"""What a worker does beside its jobs, each in a thread so that none holds up another."""

import contextlib
from collections.abc import Iterator
from functools import partial
from time import monotonic

import structlog

from greed.eventstore.projections.projector import POLL_SECONDS, Alarm, Projector
from greed.eventstore.projections.rebuild import RebuildUnderWay
from greed.redis_link.retry import Step, repeating
from greed.wiring import Service
from greed_workers.sweeper import BATCH, sweep, sweep_uncounted

SWEEP_SECONDS = 0.5
_UPKEEP_SECONDS = 5.0
_RECHECK_SECONDS = 60.0

_log = structlog.get_logger()


@contextlib.contextmanager
def duties_running(service: Service) -> Iterator[None]:
    """Every duty can be cut short at any point, so leaving does not wait for a long one."""
    duties: dict[str, Step] = {
        "sweeper": lambda: 0 if sweep(service) == BATCH else SWEEP_SECONDS,
        "retention": lambda: 0.05 if service.retention.clear_out() else _UPKEEP_SECONDS,
        "uncounted": lambda: 0 if sweep_uncounted(service) == BATCH else POLL_SECONDS,
        "unused": lambda: 0.05 if service.accounts.drop_unused() else _RECHECK_SECONDS,
        "upkeep": _Upkeep(service),
    }
    alarms = [Alarm(service.games_link, service.outbox, p.projection) for p in service.projectors]
    for projector, alarm in zip(service.projectors, alarms, strict=True):
        duties[projector.projection.name] = partial(_project, projector, alarm)
    with repeating(duties):
        try:
            yield
        finally:
            for alarm in alarms:
                alarm.close()


def _project(projector: Projector, alarm: Alarm) -> float:
    projector.catch_up(alarm.wait())
    return 0


class _Upkeep:
    """Builds the projections that the store lacks, as after an upgrade or a broken-off rebuild."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._recheck_at = 0.0

    def __call__(self) -> float:
        if unbuilt := self._service.rebuilder.unbuilt():
            with contextlib.suppress(RebuildUnderWay):
                built = self._service.rebuilder.build()
                _log.info("projections built", projections=sorted(unbuilt), streams=built.streams)
        if monotonic() >= self._recheck_at:
            self._service.store.recheck_unreadable()
            self._service.accounts.store.recheck_unreadable()
            self._recheck_at = monotonic() + _RECHECK_SECONDS
        return _UPKEEP_SECONDS
