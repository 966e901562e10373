"""Pushing new events to the viewers of a stream. Start with feed.py."""
