"""`greed play`: the game in a terminal, on the public API of any Greed server."""

import contextlib
import re
from dataclasses import replace

import click
import httpx
from rich.console import Console
from rich.text import Text

from greed.cli.house_rule_options import house_rule_options
from greed.cli.http_client import client_for
from greed.cli.narration import printable
from greed.cli.play import session
from greed.cli.play.account import Account, KeyFile, Keyring
from greed.cli.play.client import LONG_POLL_SECONDS, Client, Json
from greed.cli.play.links import GameLink
from greed.cli.play.my_games import MyGames
from greed.cli.play.reports import show_standings
from greed.cli.play.seating import Seating
from greed.games.codec import rules_to_wire
from greed.rules.house_rules import HouseRules

_FRIEND = "friend"
_ACCOUNT_ID = re.compile("[0-9a-f]{32}")
_DEFAULT_OPPONENTS = 3


@click.command(short_help="Play in the terminal.")
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--name", help="Your name in the game. If you leave it out, you are asked.")
@click.option(
    "--against",
    multiple=True,
    metavar="WHO",
    help="An opponent: an AI level (easy, normal or optimal), 'friend' to get an invite link, or "
    "an account's id to challenge that player. Repeat it for each opponent.  "
    "[default: three optimal]",
)
@click.option(
    "--games",
    "--resume",
    is_flag=True,
    help="List your games and challenges, and open one. With a game's link, open that one.",
)
@click.option("--standings", is_flag=True, help="Show how you and your opponents rank.")
@click.option("--guest", is_flag=True, help="Play without an account, and do not save a key.")
@house_rule_options
def play(
    url: str,
    name: str | None,
    against: tuple[str, ...],
    games: bool,
    standings: bool,
    guest: bool,
    rules: HouseRules | None,
) -> None:
    """Play Greed in the terminal, on the server at URL (default http://127.0.0.1:8000).

    URL may also be a link to a game, in quotes. An invite link joins the game, a seat's link
    resumes your seat, and any other link lets you watch. To join a public game, give its link and
    --name.

    Your first game on a server creates an account there, and saves its key on this computer.
    """
    try:
        link = GameLink.parse(url)
    except ValueError as error:
        raise click.BadParameter(printable(error), param_hint="URL") from error
    if (link.game or games or standings) and (against or rules):
        raise click.UsageError(
            "--against and house rules are for a new game, not a game's link or a list."
        )
    if games + standings + guest > 1:
        raise click.UsageError("Give only one of --games, --standings and --guest.")

    console = Console(markup=False, emoji=False, highlight=False)

    def warn(trouble: str) -> None:
        console.print(Text(trouble, "yellow"), soft_wrap=True)

    timeout = httpx.Timeout(LONG_POLL_SECONDS + 10, connect=5)
    with client_for(link.server, base_url=link.server, timeout=timeout) as http:
        client = Client(http, warn)
        rule_book = client.get("/v1/rules")
        keyring = Keyring(client, None if guest else KeyFile(link.server), warn)
        seating = Seating(client, keyring, name)
        if standings:
            return show_standings(client, console, _show_account_id(console, keyring))
        if games and not link.game:
            if not (game := MyGames(client, console, _show_account_id(console, keyring)).choose()):
                return None
            link = seating.resume(replace(link, game=game["id"]), game)
        elif games and not link.token:
            link = seating.resume(link, client.get(link.path))
        elif not link.game:
            opponents = _opponents(against, rule_book, keyring)
            default_name = _welcome_back(client, console, keyring, link) or "Player 1"
            link = seating.create(
                link, opponents, rules_to_wire(rules) if rules else None, default_name
            )
        elif not link.token and (link.invite or name is not None):
            link = seating.join(link)
        return session.Session(client, console, keyring, seating).run(link)


def _opponents(against: tuple[str, ...], rules: Json, keyring: Keyring) -> list[Json]:
    known, most = [*rules["levels"], _FRIEND], rules["limits"]["max_seats"] - 1
    if len(against) > most:
        raise click.BadParameter(f"A game has room for {most} opponents.", param_hint="--against")

    def seat(who: str) -> Json:
        if who in known:
            return {"kind": "open"} if who == _FRIEND else {"kind": "ai", "level": who}
        if not _ACCOUNT_ID.fullmatch(who):
            shown = "An account's key" if who.startswith("account_") else repr(who)
            fault = f"{shown} is not one of {printable(', '.join(known))}, or an account's id."
        elif not keyring.may_have_account:
            fault = "A challenge needs an account. Guests and release 1.0 servers have none."
        else:
            return {"kind": "open", "account": who}
        raise click.BadParameter(fault, param_hint="--against")

    return list(map(seat, against or [rules["default_level"]] * _DEFAULT_OPPONENTS))


def _show_account_id(console: Console, keyring: Keyring) -> Account:
    account = keyring.require()
    words = f"Others can challenge you with --against {printable(account.id)}\n"
    console.print(Text(words, "dim"), soft_wrap=True)
    return account


def _welcome_back(client: Client, console: Console, keyring: Keyring, link: GameLink) -> str | None:
    """Remind the player of unfinished games and challenges, and return their account's name."""
    if not (session.is_interactive() and (account := keyring.find())):
        return None
    with contextlib.suppress(click.ClickException):
        if reminder := MyGames(client, console, account).reminder():
            see = printable(session.command_line(link.server, "--games"))
            console.print(Text(f"{reminder} See: {see}", "cyan"), soft_wrap=True)
    return printable(account.name)
