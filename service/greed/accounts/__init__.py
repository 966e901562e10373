"""Accounts: the second aggregate, and its games, notices and standings."""
