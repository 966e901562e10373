"""Handling text that users wrote, so that it cannot disturb a terminal, a log or a page."""

import unicodedata

# Overrides and isolates reorder the text around a name. Joiners stay: scripts and emoji need them.
_DIRECTION_CONTROLS = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))


def is_control(character: str) -> bool:
    """Return whether showing the character could disturb the text around it.

    The names in stored logs are audited with this, so it must never match more characters.
    """
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or character in _DIRECTION_CONTROLS
    )


def excerpt(text: str, limit: int = 80) -> str:
    """Return the start of `text` with its control characters escaped, to quote in a message."""
    escaped = "".join(ascii(c)[1:-1] if is_control(c) else c for c in text[:limit])
    return escaped + "..." * (len(text) > limit)
