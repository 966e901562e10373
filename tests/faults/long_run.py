"""The long fault run: python -m tests.faults.long_run

Clients play through either of two nodes, and repeat each request until it is answered. Two games in
three belong to accounts, and viewers hang up every few events to resume on either node. Meanwhile
each kind of process is killed in turn, sometimes before the last one is back.

The seed fixes the order of the faults and the tables, but not the timing or the dice. With
--cluster, the games are on three Cluster nodes, and none of Redis's replies is dropped. With
--sentinel, each kill of Redis is a failover to a replica that has been cut off for up to 2 s.
"""

import os
import shutil
import statistics
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path

import click

from greed.eventstore.projections.timers import LEASE_MS
from tests.faults.history import RESUME_SECONDS
from tests.faults.trial import one_redis, redis_cluster, run_trial, sentinel_pair
from tests.support.processes import NO_REDIS, REDIS_PROGRAM


@click.command()
@click.option("--seed", default=1, show_default=True)
@click.option("--kills", type=click.IntRange(1), default=200, show_default=True, help="At least.")
@click.option("--clients", type=click.IntRange(2, 200), default=12, show_default=True)
@click.option("--cluster", is_flag=True, help="Use a Redis Cluster of three nodes.")
@click.option("--sentinel", is_flag=True, help="Use a primary, a replica and three Sentinels.")
@click.option(
    "--unsafe",
    is_flag=True,
    help="See the checks fail: let Redis keep nothing or, with --sentinel, wait for no replica.",
)
def main(seed, kills, clients, cluster, sentinel, unsafe):
    """Kill API nodes, workers and Redis under a crowd of players, then check every history."""
    if not REDIS_PROGRAM:
        raise click.ClickException(NO_REDIS)
    if cluster and (sentinel or unsafe):
        raise click.UsageError("--cluster cannot go with --sentinel or --unsafe.")
    if sentinel:
        store = partial(sentinel_pair, durability="relaxed") if unsafe else sentinel_pair
    elif cluster:
        store = redis_cluster
    else:
        store = partial(one_redis, options=()) if unsafe else one_redis
    folder, began = Path(tempfile.mkdtemp(prefix="greed-faults-")), time.monotonic()
    click.echo(f"Seed {seed}. Logs are in {folder}, and stay there if a check fails.")
    report = run_trial(folder, seed, kills, clients, on=store)

    click.echo(
        f"{report.kills.total()} kills in {time.monotonic() - began:.0f} s, at a load average of "
        f"{os.getloadavg()[1]:.1f} on {os.cpu_count()} cores"
    )
    for name, count in [*sorted(report.kills.items()), *sorted(report.counts.items())]:
        click.echo(f"{count:>8}  {name}")
    held_up = [counted for _, waited, counted in report.waits if waited >= LEASE_MS / 1000]
    for name, waits in [("AI turns", [w[2] for w in report.waits]), ("of them held up", held_up)]:
        if waits:
            click.echo(
                f"{len(waits):>8}  {name}: with a worker there, a median wait of "
                f"{statistics.median(waits):.2f} s and a longest of {max(waits):.2f} s"
            )

    if breaches := report.breaches + report.late():
        for breach in breaches[:20]:
            click.echo(" ".join(breach))
        raise click.ClickException(f"Breaches: {dict(Counter(b.kind for b in breaches))}")
    click.echo(
        f"Nothing lost, doubled, illegal, unfinished, unpacked or over {RESUME_SECONDS:.0f} s "
        "late. Every account's notices, webhook, games and standings are what the logs say."
    )
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
