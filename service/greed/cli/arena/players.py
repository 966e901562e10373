"""Finds the program or the Python policy that a name on the command line stands for."""

import shlex
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import click

from greed.ai.position import Policy
from greed.support.text import excerpt


def is_program(name: str) -> bool:
    """Return whether the name is a command: it has a space or a slash, and names no Python file."""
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
    """Raise an error if a policy's module cannot be found, without running any of its code."""
    package = _module_of(name).partition(".")[0]
    if not package or (package not in sys.modules and not find_spec(package)):
        raise click.ClickException(f"Cannot import {package!r} from {Path.cwd()}: it is not there.")


def check_loadable(name: str) -> None:
    """Import a policy before any game starts, so that an error in it is reported at once."""
    load_policy(name)
    # The pool's processes inherit the path, and a file in that folder must not hide our modules.
    sys.path.remove(str(_folder_of(name)))


def have_clashing_modules(names: Iterable[str]) -> bool:
    """Return whether the folders of two of these policies hold a module of the same name.

    A process can import only one module of each name, so such policies cannot share a process.
    """
    modules = [
        path.stem
        for folder in set(map(_folder_of, names))
        for path in folder.glob("*")
        if (path.suffix == ".py" or path.is_dir()) and not path.name.startswith(("__", "."))
    ]
    return len(set(modules)) < len(modules)


def load_policy(name: str) -> Policy:
    """Import a policy. Like a script, it can import the modules that lie beside its file."""
    module_name, function = _module_of(name), name.partition(":")[2]
    try:
        # The package comes first, or ada/ada.py would be found in place of the folder ada.
        if package := module_name.rpartition(".")[0]:
            import_module(package)
        sys.path.insert(0, str(_folder_of(name)))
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


def _folder_of(name: str) -> Path:
    return Path.cwd() / Path(name.partition(":")[0]).parent


def _module_of(name: str) -> str:
    """Return a policy's dotted module name, and put the current folder on the import path."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    path = Path(name.partition(":")[0].removesuffix(".py"))
    if path.is_absolute() or ".." in path.parts:
        raise click.UsageError(f"{name!r} must be in the current folder, or below it.")
    return ".".join(path.parts)
