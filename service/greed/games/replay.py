"""Checking a log that came from outside."""

import re
from typing import Any, NamedTuple

from greed.cpu_time import give_way
from greed.games.codec import from_wire
from greed.games.strict_json import TooManyValues, parse_bytes
from greed.rules.audit import audit, wrong_event
from greed.rules.events import Entry
from greed.rules.limits import MAX_EVENTS
from greed.rules.refusals import InvalidLog
from greed.rules.state import Game
from greed.support.text import excerpt

LOG_FORMAT = "greed-log/1"

# The longest legal log is players joining and leaving under the longest names, fully escaped.
MAX_LOG_BYTES = 20 * 2**20
_MAX_LOG_MARKS = 30 * MAX_EVENTS


class Replay(NamedTuple):
    game: Game
    entries: list[Entry]

    @property
    def dice_verified(self) -> bool | None:
        """A finished log that passed had every roll checked; before that, none can be."""
        return True if self.game.status == "finished" else None


def parse_log(data: bytes | bytearray) -> Any:
    if b'"greed-export/' in data[:40]:
        raise InvalidLog("This is an export, not one game's log. `greed import` reads it.")
    try:
        return parse_bytes(data, "The log", _MAX_LOG_MARKS)
    except TooManyValues:
        raise InvalidLog(f"This holds more than a log of {MAX_EVENTS} events can.") from None


def replay_log(log: Any) -> Replay:
    """Raises InvalidLog, naming the first event that is wrong."""
    check_format(log, LOG_FORMAT, "log")
    if unknown := log.keys() - {"format", "events"}:
        raise InvalidLog(f"A log has no field '{excerpt(min(unknown))}'.")
    return replay_events(log.get("events"))


def check_format(document: Any, known: str, noun: str) -> None:
    found = document.get("format") if isinstance(document, dict) else None
    if found == known:
        return
    family, _, number = known.partition("/")
    later = re.fullmatch(rf"{family}/([0-9]{{1,9}})", found) if isinstance(found, str) else None
    if later and int(later[1]) > int(number):
        raise InvalidLog(
            f"This {noun} is in a newer format, {found}. This release reads {known}: upgrade Greed."
        )
    raise InvalidLog(f'This is not a Greed {noun}: it lacks "format": "{known}".')


def replay_events(events: Any, secret: str | None = None) -> Replay:
    """`secret` lets the rolls of an unfinished game be checked too."""
    if not isinstance(events, list):
        raise InvalidLog("`events` must be a list.")
    secret = secret or _revealed(events)
    entries: list[Entry] = []
    for version, wire in enumerate(events[: MAX_EVENTS + 1], 1):
        give_way()
        try:
            entries.append(from_wire(wire))
        except ValueError as error:
            _blame_earlier_event(entries, secret)
            raise wrong_event(version, f"{excerpt(str(error), 200)}.") from None
    return Replay(audit(entries, secret, lambda _: give_way()), entries)


def _revealed(events: list[Any]) -> str | None:
    secrets = (wire.get("secret") for wire in events if isinstance(wire, dict))
    return next((secret for secret in secrets if isinstance(secret, str)), None)


def _blame_earlier_event(entries: list[Entry], secret: str | None) -> None:
    try:
        audit(entries, secret, lambda _: give_way())
    except InvalidLog as earlier:
        if earlier.version is not None and earlier.version <= len(entries):
            raise
