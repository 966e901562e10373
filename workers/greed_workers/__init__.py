"""The background work: AI turns, clocks, reviews, projections and webhooks.

Start with `jobs.py`, the RQ jobs, which `worker.py` takes from the queues. `duties.py` lists the
work that repeats beside them, such as the sweeper, which queues lost jobs again.
"""
