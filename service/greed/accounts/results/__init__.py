"""An account's results, and the standings that are a projection of them.

Each account has a second log, with an event for each game that it counts, each ruling and each
removal. Those events are small, and outlive the games' own logs. Read in this order:

- events.py defines them, and service.py appends them.
- counting.py works out what a game's event says: who played, and how well.
- projection.py adds the events up into rows (rows.py), which are grouped in boards (boards.py).
- standings.py reads a page of a board, and looks up the players' names.

opening_balance.py migrates the totals that were stored before results were events.
"""
