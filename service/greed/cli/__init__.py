"""The `greed` command line.

Start at `main.py`, which maps each command to its module. `narration.py` turns events into text
for both `greed play` and `greed replay`.
"""
