"""Choosing, starting and checking the store that holds the games."""
