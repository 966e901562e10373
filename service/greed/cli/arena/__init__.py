"""`greed arena`: plays AI levels, Python policies and programs against each other.

Start reading at `command`, which turns the flags into a `Contest`. `runner` plays its games, in
batches that it spreads over processes, and `report` presents the results.

`players` finds what each name on the command line means. A `program` runs in a child process and
speaks the `protocol`.
"""
