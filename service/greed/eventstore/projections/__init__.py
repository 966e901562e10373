"""Code that follows events. Start with outbox.py."""
