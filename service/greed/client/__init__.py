"""The Python client library, which `from greed import Client, ApiError, replay` gives.

Start at `client`, which has a method for each operation of the API, and `table`, which plays one
game. `connection` sends and retries the requests, and `feeds` follows events and notices. Replies
are the structs of `greed.wire`. Nothing here may import Flask, Redis or NumPy.
"""
