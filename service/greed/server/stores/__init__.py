"""Chooses, starts and checks the Redis that holds the games.

Start with `choice.open_store`. The store is the Redis that the settings name, or else a
`private_redis` in the `data_folder`. `programs` finds or fetches the server for that one.
"""
