"""The limits on each client: request rates, CPU time and open streams."""
