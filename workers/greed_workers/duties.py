"""What a worker does beside its jobs, each in a thread so that none holds up another."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic

import structlog

from greed.eventstore.projections.projector import POLL_SECONDS, Alarm, Projector
from greed.eventstore.projections.rebuild import RebuildUnderWay
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.wiring import Service
from greed_workers.outage import OutageLog
from greed_workers.sweeper import BATCH, sweep, sweep_uncounted

SWEEP_SECONDS = 0.5
_UPKEEP_SECONDS = 5.0
_RECHECK_SECONDS = 60.0
_RETRY_SECONDS = 0.5

Duty = Callable[[], float]  # Does one round, and gives the seconds to rest before the next.

_log = structlog.get_logger()


@contextlib.contextmanager
def duties_running(service: Service) -> Iterator[None]:
    """Every duty can be cut short at any point, so leaving does not wait for a long one."""
    stopping = threading.Event()
    duties: dict[str, Duty] = {
        "sweeper": lambda: 0 if sweep(service) == BATCH else SWEEP_SECONDS,
        "retention": lambda: 0.05 if service.retention.clear_out() else _UPKEEP_SECONDS,
        "uncounted": lambda: 0 if sweep_uncounted(service) == BATCH else POLL_SECONDS,
        "unused": lambda: 0.05 if service.accounts.drop_unused() else _RECHECK_SECONDS,
        "upkeep": _Upkeep(service),
    }
    alarms = [Alarm(service.games_link, service.outbox, p.projection) for p in service.projectors]
    for projector, alarm in zip(service.projectors, alarms, strict=True):
        duties[projector.projection.name] = partial(_project, projector, alarm)
    threads = [
        threading.Thread(target=_keep_at, args=(name, duty, stopping), name=name, daemon=True)
        for name, duty in duties.items()
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for alarm in alarms:
            alarm.close()
        for thread in threads:
            thread.join(0.5)


def _keep_at(name: str, duty: Duty, stopping: threading.Event) -> None:
    outage, rest = OutageLog(name), 0.0
    while not stopping.wait(rest):
        try:
            rest = duty()
            outage.succeeded()
        except (StoreUnavailable, StoreError) as error:
            rest = _RETRY_SECONDS
            outage.failed(error)
        except Exception:
            rest = _UPKEEP_SECONDS
            _log.exception("duty failed; starting it again", duty=name)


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
