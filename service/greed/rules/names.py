"""Refuses a name that is invisible, or that looks like another player's.

This is checked when a person takes a seat, but not when a log is audited. It follows Unicode's
tables, which grow, so it could refuse a name that an earlier release accepted.
"""

import re
import unicodedata
from collections.abc import Iterable

from greed.rules.refusals import InvalidRequest

# Invisible characters outside the category Cf: fillers, variation selectors and blank Braille.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def name_key(name: str) -> str:
    """Return a key that is the same for names that look alike."""
    drawn = "".join(c for c in _BLANKS.sub("", name) if unicodedata.category(c) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", drawn).casefold().split())


def check_recognisable(name: str, others: Iterable[str | None], field: str) -> None:
    if not (key := name_key(name)):
        raise InvalidRequest("Must hold a visible character.", field=field)
    if any(key == name_key(other) for other in others if other):
        raise InvalidRequest("Another player has this name. Choose another.", field=field)
