"""The commands with which a host sees and removes what is in the store.

`greed status`, `games`, `logs` and `remove` each have a module. The first three read through
catalogue.py, and store.py has what they all need to open the store and report on it.
"""
