"""`greed logs`, which prints the finished games' logs, and can wait for more."""

import sys
import time
from collections import OrderedDict
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from math import inf

import click
import msgspec

from greed.cli.host.catalogue import Catalogue
from greed.cli.host.store import Unreadable, hosts_service, until_reader_leaves
from greed.eventstore import Clock
from greed.games.replay import LOG_FORMAT
from greed.redis_link.errors import StoreUnavailable
from greed.support.logs import notice
from greed.support.text import excerpt
from greed.support.times import format_time

_POLL_SECONDS = 0.5
# A game's last event gets its time before it is stored, so games can be stored out of order. The
# follower stays a moment behind to put them in order, and looks far back for any that come later.
SETTLE_MS, LOOK_BACK_MS = 1000, 300_000


def _milliseconds(_: click.Context, __: click.Parameter, text: str | None) -> float:
    if text is None:
        return -inf
    try:
        moment = datetime.fromisoformat(text.strip().upper()).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter(
            f"'{excerpt(text)}' is not a time such as 2027-01-31, '2027-01-31 18:30' or "
            "2027-01-31T17:30:00.250Z."
        ) from None
    return (moment - datetime.fromtimestamp(0, UTC)) // timedelta(milliseconds=1)


@click.command()
@click.option(
    "--since",
    metavar="TIME",
    callback=_milliseconds,
    help="Start with the games that finished at this date or time. It is local unless it has a "
    "zone, as in 2027-01-31T17:30:00Z.",
)
@click.option("--follow", "-f", is_flag=True, help="Then print each game as it finishes.")
def logs(since: float, follow: bool) -> None:
    """Print each finished game's log on one line, in the order of finishing.

    These are the logs that the API serves. To grade them, run: greed logs | greed review -
    """
    unreadable = Unreadable()
    # A follower must not start the private Redis, because `greed serve` could not start then.
    with hosts_service(start=not follow) as service, until_reader_leaves():
        catalogue = Catalogue(service)

        def show(game_id: str) -> None:
            with unreadable.skipping(game_id):
                events = list(map(msgspec.Raw, service.queries.log(game_id)))
                log = {"format": LOG_FORMAT, "events": events}
                sys.stdout.buffer.write(msgspec.json.encode(log) + b"\n")
                sys.stdout.buffer.flush()

        if follow:
            _follow(Follower(catalogue, service.clock, since, show))
        else:
            for _, game_id in catalogue.finished(since):
                show(game_id)
        unreadable.name_the_unindexed(service.store)
    unreadable.fail_if_any()


class Follower:
    """Gives `show` each game that finishes from `since` on, once.

    `resume_at` is the `since` with which another follower would go on from here.
    """

    def __init__(
        self, catalogue: Catalogue, clock: Clock, since: float, show: Callable[[str], None]
    ) -> None:
        self.resume_at = self._start = since
        self._catalogue = catalogue
        self._clock = clock
        self._show = show
        # The time at which each game finished, for those that were shown from `_start` on.
        self._shown: OrderedDict[str, int] = OrderedDict()

    def poll(self) -> None:
        for at, game_id in self._catalogue.finished(self._start, self._clock() - SETTLE_MS):
            if game_id not in self._shown:
                self.resume_at = max(self.resume_at, at)
                self._show(game_id)
                self._shown[game_id] = at
                self._forget_before(at - LOOK_BACK_MS)
        # Every game up to the latest has been shown, so another follower can start just after it.
        self.resume_at = max([self.resume_at, *(at + 1 for at in self._shown.values())])

    def _forget_before(self, start: int) -> None:
        self._start = max(self._start, start)
        while next(iter(self._shown.values())) < self._start:
            self._shown.popitem(last=False)


def _follow(follower: Follower) -> None:
    """Poll until the command is stopped, and wait out any outage."""
    away = False
    try:
        while True:
            try:
                follower.poll()
                away = False
            except StoreUnavailable as error:
                if not away:
                    notice(f"Waiting for Redis: {error.cause}")
                away = True
            time.sleep(_POLL_SECONDS)
    except KeyboardInterrupt:
        pass
    finally:
        if follower.resume_at > 0:
            since = format_time(int(follower.resume_at))
            notice(f"To go on from here, run: greed logs --follow --since {since}")
