"""`greed worker`: runs one worker, for an API that runs elsewhere."""

import os

import click

from greed.cli.errors import one_line_errors
from greed.server.children import StopSignal, running, supervise
from greed.server.stores.choice import open_store
from greed.server.worker_process import worker_children
from greed.settings import SetupError, read_settings
from greed.support.logs import configure_logs
from greed.wiring import load_tables, service_at
from greed_workers.worker import is_working_on_this_host


@click.command()
@click.option(
    "--check",
    is_flag=True,
    help="Start nothing. Fail unless a worker on this host sent a heartbeat in the last 15 s.",
)
def worker(check: bool) -> None:
    """Start a worker without the API.

    It plays the AI's turns, runs the turn clocks, makes reviews and updates the projections.
    """
    with one_line_errors():
        settings = read_settings()
        configure_logs(settings.log_level)
        with open_store(settings, attach=True, start=False) as store:
            if check:
                if not is_working_on_this_host(service_at(store.settings)):
                    raise SetupError("No worker on this host has sent a heartbeat lately.")
                return
            load_tables(settings)
            store.check()
            children = worker_children(os.environ | {"GREED_REDIS_URL": store.url})
            stop = StopSignal()
            with running(children):
                supervise(children, stop)
