"""Problems and health."""

from marshmallow import fields

from greed.api.schemas.base import Reply, about, integer, string


class ProblemSchema(Reply):
    """An error, as in RFC 9457."""

    type = string("Always `about:blank`: tell problems apart by `code`.", "about:blank")
    title = string("The name of the HTTP status.", "Conflict")
    status = integer("The HTTP status.", 409)
    code = string("What went wrong. Codes are stable, and more may be added.", "not_your_turn")
    detail = string("What to do about it.", "Seat 1 is on turn. Wait for seat 0's turn.")
    errors = fields.Dict(
        values=fields.List(fields.String()),
        **about("What is wrong with each field, by a path like `players.0.name`.", optional=True),
    )
    version = fields.Integer(
        **about(
            "With a 409, the game's current version. With `invalid_log`, the first wrong event.",
            optional=True,
        )
    )
    next_after = fields.Integer(
        **about("With `cursor_expired`, the `after` to go on from.", optional=True)
    )


class HealthSchema(Reply):
    """All is well."""

    status = string("`ok`.", "ok")
