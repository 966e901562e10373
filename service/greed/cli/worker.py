"""`greed worker`: AI turns, clocks and reviews, for a service that runs elsewhere."""

from dataclasses import replace

import click

from greed.cli.errors import one_line_errors
from greed.server.stores.data_folder import DataFolder
from greed.server.stores.preflight import check_redis
from greed.server.stores.private_redis import running_private_url
from greed.server.stores.shared_redis import reached_service
from greed.server.worker_process import run_worker
from greed.settings import SetupError, read_settings
from greed_workers.worker import at_work_on_this_host


@click.command()
@click.option(
    "--check", is_flag=True, help="Start nothing; fail unless a worker on this host is at work."
)
def worker(check: bool) -> None:
    """Play AI seats, run clocks, make reviews and keep the projections."""
    with one_line_errors():
        settings = read_settings()
        url = settings.redis_url or running_private_url(DataFolder(settings.data_dir))
        if url is None:
            raise SetupError(
                "A worker needs the service's Redis. Set GREED_REDIS_URL, or start `greed serve` "
                "here with redis-server on PATH."
            )
        settings = replace(settings, redis_url=url)
        service = reached_service(settings)
        if check:
            if not at_work_on_this_host(service):
                raise SetupError("No worker on this host has been heard from lately.")
            return
        check_redis(service.games_link, service.queue_link, api_processes=0, workers=1)
    service.games_link.close()
    service.queue_link.close()
    run_worker(settings)
