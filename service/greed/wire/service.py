"""The replies for errors and health checks."""

from typing import Annotated

from greed.wire.base import Reply, doc


class Problem(Reply):
    """An error, in the format of RFC 9457."""

    type: Annotated[
        str, doc("This is always `about:blank`. Use `code` to tell errors apart.", "about:blank")
    ]
    title: Annotated[str, doc("The name of the HTTP status.", "Conflict")]
    status: Annotated[int, doc("The HTTP status.", 409)]
    code: Annotated[
        str,
        doc(
            "What went wrong, for your program to check. Codes never change, but a later release "
            "may add more.",
            "not_your_turn",
        ),
    ]
    detail: Annotated[
        str,
        doc(
            "What went wrong and what to do about it, for a person to read.",
            "Seat 1 is on turn. Wait for seat 0's turn.",
        ),
    ]
    errors: Annotated[
        dict[str, list[str]] | None,
        doc("What is wrong with each field. The keys are paths such as `players.0.name`."),
    ] = None
    version: Annotated[
        int | None,
        doc(
            "With status 409, this is the game's current version. With `invalid_log`, it is the "
            "version of the first wrong event."
        ),
    ] = None
    next_after: Annotated[
        int | None, doc("With `cursor_expired`, send this as `after` in your next request.")
    ] = None


class Health(Reply):
    """The check passed."""

    status: Annotated[str, doc("This is always `ok`.", "ok")]
