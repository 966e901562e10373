"""Follows a game's events and an account's notices, with nothing missed or repeated.

Both use long polls, which also work through a proxy that buffers streams. A failed request is
repeated for as long as it takes.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from greed import wire
from greed.client.errors import ApiError

WAIT_SECONDS = 20
_EMPTY_POLL_PAUSE_SECONDS = 0.25


def game_pages(
    read: Callable[..., wire.EventPage], start: int | wire.Event, states: bool
) -> Iterator[tuple[wire.EventPage, int]]:
    """Yield each page of events after `start`, with the index of its first new event.

    Each page begins with the last event of the one before. If that event is missing or different,
    the service has lost events since then, such as in a restore from a backup.
    """
    last = None if isinstance(start, int) else start
    version = start if isinstance(start, int) else start.version
    while last is None or last.type != "game_finished":
        overlap = min(version, 1)
        with _noticing_a_rewind(last):
            page = read(after=version - overlap, states=states or None)
        if overlap and (not page.events or last not in (None, page.events[0])):
            raise _rewound()
        yield page, overlap
        last, version = page.events[-1], page.next_after
        if not page.has_more and last.type != "game_finished":
            wait_for_event(read, version)


def wait_for_event(read: Callable[..., wire.EventPage], version: int) -> None:
    """Return once the game's version may no longer be `version`, or after one long poll."""
    try:
        if not read(after=version, limit=1, wait=WAIT_SECONDS).events:
            pause_after_empty_poll()
    except ApiError as error:
        if error.code != "stale_version":
            raise


def notice_feed(read: Callable[..., wire.NoticePage], after: int | None) -> Iterator[wire.Notice]:
    while True:
        page = read(after=after, wait=WAIT_SECONDS)
        yield from page.notices
        after = page.next_after
        if not page.notices:
            pause_after_empty_poll()


def pause_after_empty_poll() -> None:
    """Keep a loop from spinning, since a service that is stopping answers long polls at once."""
    time.sleep(_EMPTY_POLL_PAUSE_SECONDS)


@contextmanager
def _noticing_a_rewind(last: wire.Event | None) -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        if last and error.code == "stale_version":
            raise _rewound() from None
        raise


def _rewound() -> ApiError:
    detail = "The service has lost this game's latest events. Read the game again."
    return ApiError("log_rewound", detail)
