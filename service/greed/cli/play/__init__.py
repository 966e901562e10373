"""`greed play`: a terminal client that uses only the Python client library.

Start at `command.py`. It gets a seat (`seating.py`) and starts a `Session`, which runs a
`GameLoop` for the game and for each rematch. The loop asks for each move with a `Prompt`.
"""
