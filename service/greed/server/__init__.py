"""Runs the service on one machine.

Start with `children.py`, the supervisor that `greed serve` and `greed worker` share. Its children
are the API under gunicorn (`api_process.py`), the two processes of each worker
(`worker_process.py`) and, if no Redis is named, a private one (`stores/`).
"""
