"""What a player's name on the command line stands for."""

import shlex
import shutil
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

from greed.ai.position import Policy
from greed.support.text import excerpt


def is_program(name: str) -> bool:
    """A command has a space or a slash in it, unless that is in the file name of a module."""
    module, colon, _ = name.partition(":")
    with suppress(OSError):  # A command may be too long for a file name.
        if colon and Path(f"{module.removesuffix('.py')}.py").is_file():
            return False
    return " " in name or "/" in name


def command_of(name: str) -> list[str]:
    try:
        words = shlex.split(name)
    except ValueError as error:
        raise click.UsageError(f"Cannot read the command {name!r}: {error}.") from None
    if not words or not shutil.which(words[0]):
        raise click.UsageError(
            f"Cannot run {name!r}: its first word must be an executable file, or be on PATH."
        )
    return words


def check_findable(name: str) -> None:
    """Catches a misspelt module without running any of it."""
    package = _module_of(name).partition(".")[0]
    if not package or (package not in sys.modules and not find_spec(package)):
        raise click.ClickException(f"Cannot import {package!r} from {Path.cwd()}: it is not there.")


def load_policy(name: str) -> Policy:
    module_name, function = _module_of(name), name.partition(":")[2]
    try:
        module = import_module(module_name)
    except (Exception, SystemExit) as error:
        cause = excerpt(f"{type(error).__name__}: {error}", 1000)
        raise click.ClickException(
            f"Cannot import {module_name!r} from {Path.cwd()}. {cause}"
        ) from error
    policy: Policy | None = getattr(module, function, None)
    if not callable(policy):
        raise click.ClickException(f"{module!r} has no function named {function!r}.")
    return policy


def _module_of(name: str) -> str:
    """It also puts the current folder first on the path, where the module is looked for."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    path = Path(name.partition(":")[0].removesuffix(".py"))
    if path.is_absolute() or ".." in path.parts:
        raise click.UsageError(f"{name!r} must be in the current folder, or below it.")
    return ".".join(path.parts)
