"""The `greed` command."""

import errno
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

# Where each command is, and its line in `greed --help`, which then has to import none of them.
_COMMANDS = {
    "serve": ("serve:serve", "Start the API, the web table and the workers."),
    "worker": ("worker:worker", "Start a worker without the API."),
    "play": ("play.command:play", "Play in the terminal."),
    "replay": ("replay:replay", "Check a game's log, and print the game."),
    "review": ("review.command:review", "Grade every decision in finished games."),
    "card": ("card:card", "Print a strategy card for any house rules."),
    "arena": ("arena.command:arena", "Play bots and AI levels against each other."),
    "solve": ("solve:solve", "Compute the AI's tables."),
    "status": ("host.status:status", "Show the store, the workers and what needs attention."),
    "games": ("host.games:games", "List all games, private ones too."),
    "logs": ("host.logs:logs", "Print the finished games' logs, and follow new ones."),
    "remove": ("host.remove:remove", "Remove games and accounts."),
    "export": ("backup:export", "Back up every game and account."),
    "import": ("backup:import_", "Restore games and accounts from a backup."),
    "rebuild": ("rebuild:rebuild", "Rebuild the lobby, the lists and the standings from the logs."),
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
        module, name = _COMMANDS[cmd_name][0].split(":")
        command: click.Command = getattr(import_module(f"greed.cli.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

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
