"""The --tables flag, for every command that asks the solver."""

from functools import partial
from pathlib import Path

import click


def _load(context: click.Context, option: click.Parameter, folder: Path | None) -> Path | None:
    if folder is None:
        return None
    from greed.ai.advice import use_tables  # NumPy is slow to import, and may not be needed.

    try:
        use_tables(folder)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--tables") from None
    return folder


# It loads the tables into this process, and passes the folder to the command as `tables`.
tables_option = partial(
    click.option,
    "--tables",
    type=click.Path(path_type=Path),
    envvar="GREED_TABLES_DIR",
    show_envvar=True,
    callback=_load,
    help="A folder of tables from `greed solve --rules`, which make those rules exact.",
)
