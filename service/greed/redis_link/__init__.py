"""Redis itself: URLs, connections, failures and health."""
