"""Accounts, and what is kept for each one across its games.

The Account aggregate is in events.py, commands.py and service.py. The rest follows the games'
events: game_lists.py lists an account's games, notices.py tells it when they need attention, and
results/ keeps its standings. webhooks/ sends the notices to a URL.
"""
