"""`greed review`, which reviews games with no server.

Start reading at `command`. It gets the games from `sources`, and shares them among processes. Each
process calls `reviewer`, which writes its results with `csv_rows` or `text`. `totals` adds up
each player's games.
"""
