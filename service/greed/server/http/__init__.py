"""The two HTTP servers that `greed serve` can run the API on.

With Redis it is gunicorn: `api_child.py` starts `api_process.py`, whose workers are those of
`gunicorn_worker.py`. Without Redis it is `threaded_server.py`. Both only time out a stalled client.
Floods of connections and slow senders are for the proxy to stop: see `deploy/haproxy.cfg`.
"""

STALL_SECONDS = 30.0
"""How long a client may send or read nothing in the middle of a request."""

STOP_SECONDS = 20
"""How long the requests under way get to finish when the server stops."""
