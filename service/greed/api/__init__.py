"""The HTTP API, built with Flask and flask-smorest.

Start at `app.py`, which builds the application, and then read a route in `routes/moves.py`.
`schemas/` validates requests and describes replies, `problems.py` turns errors into replies, and
`limits/` keeps one client from slowing the others.
"""
