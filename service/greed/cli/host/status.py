"""`greed status`, which shows the state of the store and the workers, and what needs attention."""

import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from json import dumps

import click

from greed.cli.errors import clean_up_when_stopped, one_line_errors
from greed.cli.host.catalogue import Catalogue
from greed.eventstore.keys import PROBES
from greed.eventstore.projections.dead_letters import DeadLetters
from greed.games.aggregate import TIMERS
from greed.games.jobs import CLOCKS, QUEUES, TURNS
from greed.redis_link.durability import inspect, risk_in
from greed.redis_link.errors import StoreError, StoreUnavailable
from greed.rules.state import STATUSES
from greed.server.stores.checks import reached_link
from greed.server.stores.choice import Store, check_exists, open_store
from greed.settings import read_settings
from greed.support.logs import configure_logs
from greed.wiring import Service, service_at
from greed_workers.worker import are_suspended, live_workers

_LATE_SECONDS = 30  # A busy service is often a little behind, but not by this much.
_NEARLY_FULL = 0.9
_MAX_LISTED_IDS = 20


@dataclass
class StoreStatus:
    """Sizes are added up over a Cluster's primaries. `disk_bytes` is the append-only file's."""

    location: str
    durability: str
    risks: list[str]
    unchecked: list[str]
    primaries: int
    replicas: int
    memory_bytes: int
    disk_bytes: int


@dataclass
class Backlog:
    jobs: int
    overdue_turns: int
    outbox_entries: int
    dead_letters: int
    webhook_notices: int


@dataclass
class Report:
    store: StoreStatus
    workers: int
    backlog: Backlog
    games: dict[str, int]
    accounts: int
    problems: list[str]


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def status(as_json: bool) -> None:
    """Show the store, the workers, and how many games and accounts there are.

    The exit status is 1 if something needs attention.
    """
    configure_logs("critical")
    clean_up_when_stopped()
    with one_line_errors():
        check_exists(settings := read_settings())
        with open_store(settings, attach=True) as store:
            reached_link(store.url).close()  # This explains why Redis cannot be reached, if so.
            report = report_on(store, service_at(store.settings))
    click.echo(dumps(asdict(report)) if as_json else "\n".join(_lines(report)))
    sys.exit(1 if report.problems else 0)


def report_on(store: Store, service: Service) -> Report:
    store_status, problems = _inspect_store(store, service)
    catalogue, workers = Catalogue(service), len(live_workers(service))
    games: dict[str, int] = {each: catalogue.count_games(each) for each in STATUSES}
    backlog = Backlog(
        jobs=sum(map(service.jobs.depth, QUEUES)),
        overdue_turns=TIMERS.count_overdue(service.games_link, service.clock()),
        outbox_entries=service.outbox.length(),
        dead_letters=sum(DeadLetters(service.outbox).counts().values()),
        webhook_notices=service.webhooks.totals().backlog,
    )
    problems += [*_worker_problems(service, workers, backlog), *_unreadable(service)]
    return Report(store_status, workers, backlog, games, catalogue.count_accounts(), problems)


def _inspect_store(store: Store, service: Service) -> tuple[StoreStatus, list[str]]:
    link, strict = service.games_link, store.settings.strict_durability
    servers = link.servers()
    with link:
        found = [inspect(server) for server in servers]
        risks = list(filter(None, map(risk_in, servers, found)))

    def total(name: str) -> int:
        return sum(each.info.get(name, 0) for each in found)

    # With relaxed durability the host has accepted the risks, so they are only shown.
    problems = list(risks) if strict else []
    if not problems:
        try:
            link.check_ready(PROBES)
            service.jobs.check_writable()
        except (StoreUnavailable, StoreError) as error:
            problems.append(f"Redis takes no changes: {error.cause}")
    for info in (each.info for each in found):
        if info.get("maxmemory") and info["used_memory"] > _NEARLY_FULL * info["maxmemory"]:
            problems.append(
                f"Redis uses {_size(info['used_memory'])} of its {_size(info['maxmemory'])}. "
                "Raise its maxmemory, or lower GREED_RETENTION_DAYS."
            )
    return StoreStatus(
        location=store.description,
        durability="strict" if strict else "relaxed",
        risks=risks,
        unchecked=sorted({need for each in found for need in each.unchecked()}),
        primaries=len(servers),
        replicas=total("connected_slaves"),
        memory_bytes=total("used_memory"),
        disk_bytes=total("aof_current_size"),
    ), problems


def _worker_problems(service: Service, workers: int, backlog: Backlog) -> Iterator[str]:
    if are_suspended(service):
        yield "The workers are suspended, so the AI does not play. Run `rq resume`."
    elif not workers:
        yield "No worker is running, so the AI does not play. Run `greed serve` or `greed worker`."
    else:
        waits = [
            *service.outbox.lag_seconds().values(),
            *map(service.jobs.longest_wait, (TURNS, CLOCKS)),
        ]
        if max(waits) > _LATE_SECONDS:
            yield f"The workers are {max(waits):,.0f} s behind. Read their log, or add a worker."
    if backlog.dead_letters:
        yield (
            f"Projections failed on {backlog.dead_letters:,} of the changes. Look for "
            "`dead letter` in the workers' log."
        )


def _unreadable(service: Service) -> Iterator[str]:
    for kind, ids in service.unreadable().items():
        if ids:
            listed = ", ".join(ids[:_MAX_LISTED_IDS]) + ", ..." * (len(ids) > _MAX_LISTED_IDS)
            yield f"Repair or remove these {kind}s, which cannot be read: {listed}"


def _lines(report: Report) -> Iterator[str]:
    store, backlog = report.store, report.backlog
    if store.risks:
        safety = "a crash can lose moves"
    elif store.unchecked:
        safety = f"could not check that Redis has {', '.join(store.unchecked)}"
    else:
        safety = "every move is written to disk"
    by_status = ", ".join(f"{count:,} {name}" for name, count in report.games.items())
    rows = {
        "Store": store.location,
        "Durability": f"{store.durability}: {safety}",
        "Servers": f"primaries {store.primaries}, replicas {store.replicas}",
        "Size": f"{_size(store.memory_bytes)} in memory, {_size(store.disk_bytes)} on disk",
        "Workers": report.workers,
        "Backlog": ", ".join(f"{k.replace('_', ' ')} {v:,}" for k, v in asdict(backlog).items()),
        "Games": f"{sum(report.games.values()):,}: {by_status}",
        "Accounts": f"{report.accounts:,}",
    }
    yield from (f"{label:12}{value}" for label, value in rows.items())
    yield ""
    yield from [f"Attention: {each}" for each in report.problems] or ["All is well."]


def _size(count: int) -> str:
    return f"{count / 1e6:,.1f} MB"
