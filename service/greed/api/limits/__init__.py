"""The limits on each client: request rates, CPU time and open streams.

A route calls `client_limits()`, so start at `ClientLimits` in `clients.py`. Each limit has its own
module: `rates`, `work` and `streams`. Nothing below the API knows about any of them.

Floods of connections, slow uploads and unread replies are left to the proxy: see
`deploy/haproxy.cfg`.
"""

from greed.api.limits.clients import ClientLimits, Limits, client_limits
from greed.api.limits.work import run_in_thread

__all__ = ["ClientLimits", "Limits", "client_limits", "run_in_thread"]
