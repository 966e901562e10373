"""A run of each `greed` command, timed from its start to its exit."""

import json
import random
from uuid import uuid4

from benchmarks.interfaces.sample import ADA, BOB, Call, Case, Sample
from tests.support.processes import Server, greed


def _run(sample: Sample, *arguments: object, **settings: object) -> Call:
    """Return a call that runs the command, on the sample's store unless given other settings."""

    def run() -> None:
        done = greed(*arguments, **(settings or sample.settings))
        assert done.returncode == 0, done.stderr

    return run


def _plain(*arguments: str) -> Case:
    return lambda sample: _run(sample, *arguments)


def _rules_file(sample: Sample, **changes: int) -> str:
    path = sample.folder / "rules.json"
    path.write_text(json.dumps(sample.new_rules() | changes))
    return str(path)


def _serve(sample: Sample) -> Call:
    """Start until it serves, and stop again."""
    return lambda: Server(sample.folder / "second", **sample.settings).stop()


def _play(sample: Sample) -> Call:
    """Open the long game, which prints its end and its review."""
    return _run(sample, "play", f"{sample.url}/#game={sample.long_game.id}", "--guest")


def _import(sample: Sample) -> Call:
    """Restore the whole store into a new data folder, which starts a private Redis."""
    backup = sample.folder / "backup.jsonl"
    _run(sample, "export", backup, "--force")()
    return _run(sample, "import", backup, GREED_DATA_DIR=sample.folder / uuid4().hex[:8])


def _solve(sample: Sample) -> Call:
    """The work grows with about the cube of the target, so 3250 is ten times 1500."""
    rules = _rules_file(sample, target=1500 if sample.size == 1 else 3250)
    return _run(sample, "solve", "--rules", rules, "--out", sample.folder / uuid4().hex)


def _remove(sample: Sample) -> Call:
    return _run(sample, "remove", "--yes", sample.client.create_game(players=[ADA, BOB]).id)


COMMANDS: dict[str, Case] = {
    "--help": _plain("--help"),
    "serve": _serve,
    "worker": _plain("worker", "--check"),
    "play": _play,
    "replay": lambda s: _run(s, "replay", s.log_file),
    "review": lambda s: _run(s, "review", s.log_file),
    "card": _plain("card"),
    "card with new rules": lambda s: _run(s, "card", "--rules", _rules_file(s)),
    "arena": lambda s: _run(
        s, "arena", "optimal", "normal", "--games", 100 * s.size, "--seed", random.random()
    ),
    "solve": _solve,
    "export": _plain("export"),
    "import": _import,
    "rebuild": _plain("rebuild"),
    "status": _plain("status"),
    "games": _plain("games"),
    "logs": _plain("logs"),
    "remove": _remove,
}
