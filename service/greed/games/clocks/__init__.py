"""Turn clocks, which charge only for time in which the player could have moved.

API nodes write heartbeats (uptime.py). A gap between two heartbeats is an outage, and a turn that
was running gets that time back (turn_clocks.py).
"""
