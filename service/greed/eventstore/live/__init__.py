"""Pushing new events to a stream's viewers through Redis pub/sub. Start with feed.py."""
