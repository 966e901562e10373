"""Runs the service on one machine.

Start with `children.py`, the supervisor that `greed serve` and `greed worker` share. Its children
are the API (`http/`), the two processes of each worker (`worker_process.py`) and, if no Redis is
named, a private one (`stores/`). Without Redis, `single_process.py` runs everything on threads.
"""
