"""Sorts Redis's failures into temporary ones, which are worth a retry, and permanent ones."""

import re

from redis import exceptions

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

_REFUSING = "refusing requests"
_TEMPORARY_STATES = {
    "OOM": "full",
    "READONLY": "read-only",
    "LOADING": "loading its data",
    **dict.fromkeys(["BUSY", "MISCONF", "NOREPLICAS", "UNBLOCKED"], _REFUSING),
    **dict.fromkeys(["CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "ASK", "MOVED"], _REFUSING),
    **dict.fromkeys(["NOAUTH", "WRONGPASS"], _REFUSING),
}
_ABORTED = re.compile(r"Transaction discarded because of: (\w+)")
# Where a message quotes a command's arguments or a client's options: both hold secrets.
_QUOTED = re.compile(
    r"^Command # \d+ \(.*\) of pipeline caused error: "
    r"|, with args beginning with: .*"
    r"|<redis\.client\.Redis\(.*?\)> - \w+:\w+: "
)


class _StoreFailure(Exception):
    @property
    def cause(self) -> str:
        """Redis's own message, on one line and without credentials."""
        return cause_of(self.__cause__) if self.__cause__ else str(self)


class StoreUnavailable(_StoreFailure):
    """Redis cannot serve at the moment. `state` completes the sentence "The store is ...".

    `advice` is for the operator, and is not shown to clients.
    """

    def __init__(self, state: str, advice: str = "") -> None:
        super().__init__(f"The store is {state}.")
        self.advice = advice

    @property
    def cause(self) -> str:
        return self.advice or super().cause


class StoreError(_StoreFailure):
    """Redis refused the command itself, and will do so again."""


def translated(failure: BaseException) -> StoreUnavailable | StoreError:
    """Return the error to raise in place of one of the FAILURES."""
    if state := _TEMPORARY_STATES.get(code_of(failure)):
        return StoreUnavailable(state)
    if isinstance(failure, exceptions.ClusterError):
        return StoreUnavailable(_REFUSING)
    if isinstance(failure, (exceptions.ResponseError, exceptions.DataError)):
        return StoreError(f"Redis refused a command: {cause_of(failure).partition(' script: ')[0]}")
    return StoreUnavailable("not answering")


def code_of(failure: BaseException | None) -> str:
    """Return the first word of Redis's error, such as OOM, or "" if Redis did not answer."""
    code = getattr(failure, "status_code", None) or ""
    if code == "EXECABORT" and (reason := _ABORTED.match(str(failure))):
        return reason[1]
    return code


def cause_of(failure: BaseException) -> str:
    """Describe any exception for the log, on one line and without credentials."""
    if isinstance(failure, _StoreFailure):
        return failure.cause
    message = _QUOTED.sub("", " ".join(str(failure).split()))
    if not isinstance(failure, FAILURES):
        return f"{type(failure).__name__}: {message}"
    code = getattr(failure, "status_code", None) or ""
    return (message if message.startswith(code) else f"{code} {message}") or type(failure).__name__
