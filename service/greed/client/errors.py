"""The one exception that the client raises."""


class ApiError(Exception):
    """The service refused a request, or the client could not get an answer.

    Attributes:
        code: One of the service's error codes, or one of the client's own: `unreachable`,
            `unexpected_reply`, `invalid_url` and `log_rewound`.
        detail: What went wrong and what to do about it, for a person to read.
        status: The HTTP status, or 0 if the error is not from a reply.
        errors: The messages for each wrong field, by a path such as `players.0.name`.
        version: With a 409, the game's version. With `invalid_log`, the first wrong event's.
        next_after: With `cursor_expired`, the number after which notices can still be read.
        retry_after: If the request may succeed later, the least number of seconds to wait.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        status: int = 0,
        *,
        errors: dict[str, list[str]] | None = None,
        version: int | None = None,
        next_after: int | None = None,
        retry_after: float | None = None,
    ) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail
        self.status = status
        self.errors = errors or {}
        self.version = version
        self.next_after = next_after
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"
