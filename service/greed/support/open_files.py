"""Works out how many connections a process can hold under the system's limit on open files."""

import resource

_SPARE_FILES = 1000  # For Redis, the logs and the metrics.


def allow_connections(wanted: int) -> None:
    """Raise the soft limit to fit `wanted` connections, or as far as the hard limit allows."""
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
