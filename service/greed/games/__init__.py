"""Games as the service keeps them: the pure rules, joined to the event store.

A route calls service.py, which gives one of commands.py to the store's handler, and that command
calls the rules. Start there. queries.py reads games, and aggregate.py describes them to the store.
"""
