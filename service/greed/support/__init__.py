"""Small helpers that know nothing of Greed: logs, times, text and the limit on open files."""
