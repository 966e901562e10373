"""`greed arena`: plays AI levels, Python policies and programs against each other.

Start reading at `command`, which turns the flags into a `Contest`. `pool` hands batches of games to
processes, and a `runner` in each plays them. `report` turns the results into JSON, and `text` lays
that out for the terminal.

`players` finds what each name on the command line means. A `program` runs in a child process and
speaks the `protocol`. `host` runs a Python policy as such a program.
"""
