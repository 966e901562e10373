"""The two ways in which Redis fails: one that a retry may cure, and one that it will not."""

from redis import exceptions

FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)

# redis-py has no class for these, though each is a state that passes.
_PASSING_STATES = ("BUSY", "MISCONF", "NOREPLICAS", "UNBLOCKED")
_PASSING_ERRORS = (exceptions.ClusterError, exceptions.TryAgainError, exceptions.AskError)


class StoreUnavailable(Exception):
    """Redis cannot serve for now. `state` completes "The store is ..."."""

    def __init__(self, state: str) -> None:
        super().__init__(f"The store is {state}.")


class StoreError(Exception):
    """Redis refused the command itself, and will do so again."""


def translated(failure: BaseException) -> StoreUnavailable | StoreError:
    message = str(failure)
    if isinstance(failure, exceptions.OutOfMemoryError) or "OOM command not allowed" in message:
        return StoreUnavailable("full")
    if isinstance(failure, exceptions.ReadOnlyError):
        return StoreUnavailable("read-only")
    if isinstance(failure, _PASSING_ERRORS) or any(word in message for word in _PASSING_STATES):
        return StoreUnavailable("refusing requests")
    if isinstance(failure, (exceptions.ResponseError, exceptions.DataError)):
        return StoreError(f"Redis refused a command: {message.partition(' script: ')[0]}")
    return StoreUnavailable("not answering")
