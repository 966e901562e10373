"""Parses a game's log that came from outside, and checks it against the rules."""

import re
from typing import Any, NamedTuple

from greed.games.codec import entry_from_json
from greed.games.strict_json import count_separators, parse_json
from greed.rules.audit import audit, wrong_event
from greed.rules.events import Entry
from greed.rules.limits import MAX_EVENTS
from greed.rules.refusals import InvalidLog
from greed.rules.state import Game
from greed.support.text import excerpt

LOG_FORMAT = "greed-log/1"

# The longest legal log is players joining and leaving under the longest names, fully escaped.
MAX_LOG_BYTES = 20 * 2**20
# Most events have under 20 commas and brackets. Undos, or names that consist of them, have more.
MAX_SEPARATORS = 100 * MAX_EVENTS
# The API also limits strings, because parsing many keys holds up its other requests.
MAX_LOG_STRINGS = 50 * MAX_EVENTS
_IS_AN_EXPORT = "This is an export, not one game's log. `greed import` reads it."


class Replay(NamedTuple):
    game: Game
    entries: list[Entry]

    @property
    def dice_verified(self) -> bool | None:
        """`None` until the game is finished. Then `True`, unless it was played with real dice."""
        return not self.game.real_dice if self.game.status == "finished" else None


def parse_log(data: bytes | bytearray) -> Any:
    if data.startswith(b'{"format":"greed-export/'):  # Its lines would not parse as one value.
        raise InvalidLog(_IS_AN_EXPORT)
    if count_separators(data) > MAX_SEPARATORS:
        raise InvalidLog(
            f"This holds more than {MAX_SEPARATORS} commas and brackets, too many for a log."
        )
    return parse_json(data, "The log")


def replay_log(log: Any) -> Replay:
    """Replay a parsed log, or raise `InvalidLog` for the first event that is wrong."""
    if is_export_header(log):
        raise InvalidLog(_IS_AN_EXPORT)
    check_format(log, LOG_FORMAT, "log")
    if unknown := log.keys() - {"format", "events"}:
        raise InvalidLog(f"A log has no field '{excerpt(min(unknown))}'.")
    return replay_events(log.get("events"))


def is_export_header(value: Any) -> bool:
    found = value.get("format") if isinstance(value, dict) else None
    return isinstance(found, str) and found.startswith("greed-export/")


def check_format(document: Any, known: str, noun: str) -> None:
    """Raise `InvalidLog` unless the document's `format` is `known`."""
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
    """Replay parsed events. Pass the dice `secret` to check an unfinished game's rolls too."""
    if not isinstance(events, list):
        raise InvalidLog("`events` must be a list.")
    secret = secret or _revealed_secret(events)
    entries: list[Entry] = []
    for version, value in enumerate(events[: MAX_EVENTS + 1], 1):
        try:
            entries.append(entry_from_json(value))
        except ValueError as error:
            _raise_for_earlier_event(entries, secret)
            raise wrong_event(version, f"{excerpt(str(error), 200)}.") from None
    return Replay(audit(entries, secret), entries)


def _revealed_secret(events: list[Any]) -> str | None:
    secrets = (value.get("secret") for value in events if isinstance(value, dict))
    return next((secret for secret in secrets if isinstance(secret, str)), None)


def _raise_for_earlier_event(entries: list[Entry], secret: str | None) -> None:
    """Raise if an event before the unreadable one is wrong, so that the first one is named."""
    try:
        audit(entries, secret)
    except InvalidLog as earlier:
        if earlier.version is not None and earlier.version <= len(entries):
            raise
