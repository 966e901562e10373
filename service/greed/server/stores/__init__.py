"""Chooses, starts and checks the store that holds the games.

Start with `choice.open_store`. The store is the Redis that the settings name, a `private_redis`
in the `data_folder`, or a `memory_store` if Redis is not installed.
"""
