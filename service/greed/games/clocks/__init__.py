"""Turn clocks, and the outages that they must not charge for. Start with turn_clocks.py."""
