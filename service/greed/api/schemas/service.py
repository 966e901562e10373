"""The replies for errors and health checks."""

from marshmallow import fields

from greed.api.schemas.base import Reply, described, integer, string


class ProblemSchema(Reply):
    """An error, in the format of RFC 9457."""

    type = string("This is always `about:blank`. Use `code` to tell errors apart.", "about:blank")
    title = string("The name of the HTTP status.", "Conflict")
    status = integer("The HTTP status.", 409)
    code = string(
        "What went wrong, for your program to check. Codes never change, but a later release may "
        "add more.",
        "not_your_turn",
    )
    detail = string(
        "What went wrong and what to do about it, for a person to read.",
        "Seat 1 is on turn. Wait for seat 0's turn.",
    )
    errors = fields.Dict(
        values=fields.List(fields.String()),
        **described(
            "What is wrong with each field. The keys are paths such as `players.0.name`.",
            optional=True,
        ),
    )
    version = fields.Integer(
        **described(
            "With status 409, this is the game's current version. With `invalid_log`, it is the "
            "version of the first wrong event.",
            optional=True,
        )
    )
    next_after = fields.Integer(
        **described(
            "With `cursor_expired`, send this as `after` in your next request.", optional=True
        )
    )


class HealthSchema(Reply):
    """The check passed."""

    status = string("This is always `ok`.", "ok")
