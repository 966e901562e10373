"""`greed review --csv` beside the arena: python -m benchmarks.ai_review_command"""

import os
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, Popen

import click


def greed(*arguments: object) -> tuple[float, float]:
    """Run a command in one process. Return its CPU seconds and its peak memory in MB."""
    command = [sys.executable, "-m", "greed", *map(str, arguments), "--jobs", "1"]
    process = Popen(command, stdout=DEVNULL, stderr=DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise click.ClickException(f"greed {arguments[0]} failed.")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit


@click.command()
@click.option("--games", type=click.IntRange(4), default=2000, show_default=True)
def main(games: int) -> None:
    """Exit with status 1 if reviewing takes over four times the arena's CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        played, _ = greed("arena", "optimal", "normal", "--games", games, "--logs", folder)
        reviewed, memory = greed("review", "--csv", folder)
        quarter = [Path(folder, f"{game}.json") for game in range(games // 4)]
        _, less_memory = greed("review", "--csv", *quarter)
    print(f"arena {played:.1f} s of CPU, review {reviewed:.1f} s: {reviewed / played:.2f} times")
    print(f"peak memory {less_memory:.0f} MB for {len(quarter)} logs, {memory:.0f} MB for {games}")
    sys.exit(reviewed > 4 * played)


if __name__ == "__main__":
    main()
