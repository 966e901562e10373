"""Sending webhooks. sender.py decides what to send and when, and post.py makes one request."""
