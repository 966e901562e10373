"""The `greed` command."""

import errno
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

_COMMANDS = {
    "serve": "greed.cli.serve:serve",
    "worker": "greed.cli.worker:worker",
    "play": "greed.cli.play.command:play",
    "replay": "greed.cli.replay:replay",
    "review": "greed.cli.review.command:review",
    "card": "greed.cli.card:card",
    "arena": "greed.cli.arena.command:arena",
    "solve": "greed.cli.solve:solve",
    "export": "greed.cli.backup:export",
    "import": "greed.cli.backup:import_",
    "rebuild": "greed.cli.rebuild:rebuild",
}


class _LazyGroup(click.Group):
    """Imports a command only when it is needed, so that `greed replay` does not load Flask."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # NumPy reads this on import. On the AI's small matrices, more threads triple the CPU time.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")  # The same for macOS's Accelerate.
        module, name = _COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(module), name)
        # By default, `greed --help` cuts each summary off at the end of the line.
        command.short_help = command.get_short_help_str(limit=200)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and report a full disk in one line."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                if sys.stdout:
                    sys.stdout.flush()
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise
            with suppress(OSError):  # Otherwise Python would try the write again as it exits.
                sys.stdout.close()
            raise click.ClickException(f"Cannot write the output: {error.strerror}.") from None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="greed-service")
def main() -> None:
    """Greed, a push-your-luck dice game, behind a REST API."""
    # A player's name may have letters that the terminal's encoding lacks. By default, Python raises
    # an exception when it prints or reads one.
    for stream, errors in (sys.stdout, "backslashreplace"), (sys.stdin, "surrogateescape"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
