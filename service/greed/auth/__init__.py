"""Issuing and checking credentials: seat tokens and invites for games, and keys for accounts.

Only the hash of a credential is stored. Start with credentials.py.
"""
