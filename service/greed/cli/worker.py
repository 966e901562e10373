"""`greed worker`: AI turns, clocks and reviews, for a service that runs elsewhere."""

from dataclasses import replace

import click
import structlog

from greed.ai.advice import warm_up
from greed.cli.errors import one_line_errors
from greed.games.service import Service
from greed.logs import configure_logs, notice
from greed.redis_link.health import durability_warnings
from greed.server.children import StopSignal
from greed.server.data_folder import DataFolder
from greed.server.private_redis import running_private_url
from greed.server.shared_redis import reached_service, service_at
from greed.settings import Settings, SetupError, read_settings
from greed_workers.crew import Crew, at_work_on_this_host


@click.command()
@click.option(
    "--check", is_flag=True, help="Start nothing; fail unless a worker on this host is at work."
)
def worker(check: bool) -> None:
    """Play AI seats, run clocks and make reviews."""
    with one_line_errors():
        settings = read_settings()
        url = settings.redis_url or running_private_url(DataFolder(settings.data_dir))
        if url is None:
            raise SetupError(
                "A worker needs the service's Redis. Set GREED_REDIS_URL, or start `greed serve` "
                "here with redis-server on PATH."
            )
        service = reached_service(replace(settings, redis_url=url))
        if check:
            if not at_work_on_this_host(service):
                raise SetupError("No worker on this host has been heard from lately.")
            return
        for warning in durability_warnings(service.games_link):
            notice(f"Warning: {warning}")
    _work(service, settings)


def _work(service: Service, settings: Settings) -> None:
    stop = StopSignal()
    configure_logs(settings.log_level)
    warm_up()
    crew = Crew(service)
    crew.start()
    structlog.get_logger().info("worker started")
    stop.wait()
    crew.stop()


if __name__ == "__main__":
    # As a child of `greed serve`, which has made the checks. An outage is waited out.
    _work(service_at(read_settings()), read_settings())
