"""Private. The RQ jobs and their worker, the sweeper, and the duties that run beside them."""
