"""The code that follows events, of three kinds.

- An inline projection (inline.py) is an index that the append itself writes.
- A projection (consumers.py) is derived from the logs by a worker, and can be rebuilt from them.
- A reactor (consumers.py) acts on new events in a worker. What it did cannot be rebuilt.

Projections and reactors learn of appends from the outbox, through processor.py.
"""
