"""`greed remove`, which deletes games and accounts."""

import sys
from collections.abc import Callable
from typing import NamedTuple

import click

from greed.accounts.aggregate import is_deleted
from greed.cli.host.games import game_line, local_time
from greed.cli.host.store import hosts_service
from greed.eventstore import UnreadableStream
from greed.eventstore.keys import PROBES, STREAM_ID
from greed.games.rematches import rematch_of
from greed.support.logs import notice
from greed.support.text import excerpt
from greed.wiring import Service


class _Target(NamedTuple):
    """What an id turned out to be. `remove` is given that id."""

    description: str
    remove: Callable[[str], None]


def _ids(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str]:
    ids = list(dict.fromkeys(each.strip().lower() for each in given))
    for each in ids:
        if not STREAM_ID.fullmatch(each):
            raise click.BadParameter(
                f"'{excerpt(each)}' is not an id. An id is 32 hex digits, as `greed games` shows."
            )
    return ids


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True, callback=_ids)
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def remove(ids: list[str], yes: bool) -> None:
    """Remove games and accounts, after showing them and asking.

    A game leaves every list and standing. An account's key stops working, and its standings and
    webhook are deleted, but its games stay. If the command is interrupted, run it again.
    """
    with hosts_service() as service:
        found = {each: _find(service, each) for each in ids}
        targets = {each: target for each, target in found.items() if target}
        if unknown := [each for each in ids if each not in targets]:
            raise click.ClickException(
                f"Nothing was removed. No game or account has the id {', '.join(unknown)}."
            )
        for target in targets.values():
            click.echo(target.description)
        if not (yes or _confirmed(len(ids))):
            raise click.ClickException("Nothing was removed.")
        service.games_link.confirm(PROBES)  # Fail now if the removal could not be made durable.
        for each, target in targets.items():
            target.remove(each)
        service.games_link.confirm(PROBES)
    notice(f"Removed {len(ids)}.")


def _confirmed(count: int) -> bool:
    try:
        return click.confirm("Remove it?" if count == 1 else f"Remove these {count}?", err=True)
    except click.Abort:
        notice("" if sys.stdin.isatty() else "\nNo answer came. In a script, add --yes.")
        return False


def _find(service: Service, stream_id: str) -> _Target | None:
    removal = service.removal
    if service.store.log.exists(stream_id):
        return _Target(_described(_game, service, stream_id), removal.remove)
    if service.accounts.store.log.exists(stream_id):
        return _Target(_described(_account, service, stream_id), removal.remove_account)
    if is_deleted(service.games_link, stream_id):
        return _Target(f"Account {stream_id} is gone already.", lambda _: None)
    if removal.was_removed(stream_id):
        return _Target(f"Game {stream_id} is gone already.", removal.remove)
    if service.results.accounts_that_know(stream_id):
        return _Target(f"Game {stream_id} has expired, but is still in standings.", removal.remove)
    return None


def _described(describe: Callable[[Service, str], str], service: Service, stream_id: str) -> str:
    try:
        return describe(service, stream_id)
    except UnreadableStream as error:
        return str(error)


def _game(service: Service, game_id: str) -> str:
    """Describe the game, and name what is connected with it, which the host may also want gone."""
    game = service.store.log.fold(game_id)[0]
    lines = [f"Game {game_line(game)}"]
    for account in filter(None, map(service.accounts.find, sorted(game.accounts()))):
        role = "Its host's account" if account.id == game.host else "A player's account"
        lines.append(f"  {role} is {account.id}: {excerpt(account.name)}")
    if rematch := rematch_of(service.store, game_id):
        lines.append(f"  Its rematch is {rematch.id}")
    return "\n".join(lines)


def _account(service: Service, account_id: str) -> str:
    account = service.accounts.store.log.fold(account_id)[0]
    return f"Account {account.id}  {local_time(account.created_at)}  {excerpt(account.name)}"
