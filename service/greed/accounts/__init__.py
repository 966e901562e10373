"""Accounts, and what is kept for each one across its games.

The Account aggregate is in events.py, commands.py and service.py. Three consumers of the games'
events write beside it: a projection keeps its list of games (game_lists.py), and two reactors add
its notices (notices.py) and its standings (counting.py). webhooks/ sends the notices to a URL.
"""
