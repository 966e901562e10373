"""The two ways in which Redis fails: one that a retry may cure, and one that it will not."""

import re

from redis import exceptions

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

_REFUSING = "refusing requests"
_PASSING_STATES = {
    "OOM": "full",
    "READONLY": "read-only",
    "LOADING": "loading its data",
    **dict.fromkeys(["BUSY", "MISCONF", "NOREPLICAS", "UNBLOCKED"], _REFUSING),
    **dict.fromkeys(["CLUSTERDOWN", "MASTERDOWN", "TRYAGAIN", "ASK", "MOVED"], _REFUSING),
    **dict.fromkeys(["NOAUTH", "WRONGPASS"], _REFUSING),
}
_ABORTED = re.compile(r"Transaction discarded because of: (\w+)")
# Where redis-py or Redis quotes a command's arguments or a client's options, secrets and all.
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
    """Redis cannot serve for now. `state` completes "The store is ..."."""

    def __init__(self, state: str) -> None:
        super().__init__(f"The store is {state}.")


class StoreError(_StoreFailure):
    """Redis refused the command itself, and will do so again."""


def translated(failure: BaseException) -> StoreUnavailable | StoreError:
    if state := _PASSING_STATES.get(code_of(failure)):
        return StoreUnavailable(state)
    if isinstance(failure, exceptions.ClusterError):
        return StoreUnavailable(_REFUSING)
    if isinstance(failure, (exceptions.ResponseError, exceptions.DataError)):
        return StoreError(f"Redis refused a command: {cause_of(failure).partition(' script: ')[0]}")
    return StoreUnavailable("not answering")


def code_of(failure: BaseException | None) -> str:
    """The word that Redis's error begins with, such as OOM; empty if Redis did not answer."""
    code = getattr(failure, "status_code", None) or ""
    if code == "EXECABORT" and (reason := _ABORTED.match(str(failure))):
        return reason[1]
    return code


def cause_of(failure: BaseException) -> str:
    """What to log for any exception. The `repr` of one of redis-py's drops its message."""
    if isinstance(failure, _StoreFailure):
        return failure.cause
    message = _QUOTED.sub("", " ".join(str(failure).split()))
    if not isinstance(failure, FAILURES):
        return f"{type(failure).__name__}: {message}"
    code = getattr(failure, "status_code", None) or ""
    return (message if message.startswith(code) else f"{code} {message}") or type(failure).__name__
