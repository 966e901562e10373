"""Private. How many clients one process can hold, under the system's limit on open files."""

import resource

_SPARE_FILES = 1000  # For Redis, the logs and the metrics.


def allow_connections(wanted: int) -> None:
    """Raises the limit as far as the system lets a process do for itself."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = files_for(wanted)
    most = files if hard == resource.RLIM_INFINITY else min(files, hard)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def connections_allowed(wanted: int) -> int:
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    return min(wanted, soft - min(_SPARE_FILES, soft // 2))


def files_for(connections: int) -> int:
    return connections + _SPARE_FILES
