"""`greed play`: the game in a terminal, on the public API of any Greed server."""

import contextlib
import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import click
from rich.console import Console
from rich.text import Text

from greed.cli.house_rule_options import house_rule_options
from greed.cli.narration import printable
from greed.cli.play import session
from greed.cli.play.account import DEFAULT_NAME, KeyFile, Keyring
from greed.cli.play.errors import RetryWarning, explain
from greed.cli.play.links import GameLink
from greed.cli.play.my_games import MyGames
from greed.cli.play.new_game import NewGame
from greed.cli.play.reports import show_standings
from greed.cli.play.seating import Seating
from greed.client.client import Client
from greed.client.errors import ApiError
from greed.wire import Account, RuleBook


@click.command()
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--name", help="Your name in the game. If you leave it out, you are asked.")
@click.option(
    "--against",
    multiple=True,
    metavar="WHO",
    help="An opponent: an AI level (easy, normal or optimal), 'friend' to get an invite link, or "
    "an account's id to challenge that player, with their name if you like (ID:NAME). Repeat it "
    "for each opponent.  [default: three optimal, if you play alone]",
)
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="NAME",
    help="Another person who shares this terminal. Repeat it for each one, in playing order.",
)
@click.option("--real-dice", is_flag=True, help="Roll your own dice, and type what you rolled.")
@click.option(
    "--ordinary-dice/--greed-dice",
    "pips",
    default=None,
    help="Show the faces as 1 to 6, or as Greed's letters.  [default: as in the preset]",
)
@click.option(
    "--totals",
    metavar="N,N",
    help="Start from these totals: yours, then each --player's, then each --against's.",
)
@click.option("--first", metavar="WHO", help="Who starts: a name, or a place in the order from 1.")
@click.option(
    "--coach",
    is_flag=True,
    help="Ask before a move that costs over 2% win chance.",
)
@click.option(
    "--games",
    "--resume",
    is_flag=True,
    help="List your games and challenges, and open one. With a game's link, open that one.",
)
@click.option("--standings", is_flag=True, help="Show how you and your opponents rank.")
@click.option("--rename", metavar="NAME", help="Change your account's name.")
@click.option("--guest", is_flag=True, help="Play without an account, and do not save a key.")
@house_rule_options
def play(
    url: str,
    name: str | None,
    coach: bool,
    games: bool,
    standings: bool,
    rename: str | None,
    guest: bool,
    **flags: Any,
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
    new_game, renaming = NewGame(**flags), rename is not None
    if (link.game or games or standings or renaming) and new_game != NewGame():
        raise click.UsageError(
            "Opponents, dice, totals and house rules are for a new game, not a game's link or a "
            "list."
        )
    if games + standings + renaming + guest > 1:
        raise click.UsageError("Give only one of --games, --standings, --rename and --guest.")

    console = Console(markup=False, emoji=False, highlight=False)

    def warn(trouble: str) -> None:
        console.print(Text(trouble, "yellow"), soft_wrap=True)

    with _connected(link.server, warn) as client:
        rule_book = _rule_book(client)
        keyring = Keyring(client, None if guest else KeyFile(link.server), warn)
        seating = Seating(client, keyring, name)
        if rename is not None:
            return console.print(
                f"Your account is called {printable(keyring.rename(rename).name)}."
            )
        if standings:
            return show_standings(client, console, _show_account_id(console, keyring))
        if games and not link.game:
            my_games = MyGames(client, console, _show_account_id(console, keyring))
            if not (game := my_games.choose(session.is_interactive())):
                return None
            link = seating.resume(replace(link, game=game.id), game)
        elif games and link.game and not link.seats:
            link = seating.resume(link, client.get_game(link.game))
        elif not link.game:
            default_name = _welcome_back(client, console, keyring, link) or DEFAULT_NAME
            if new_game.real_dice and session.is_interactive():
                name, new_game = new_game.ask_for_the_rest(name)
                seating = Seating(client, keyring, name)
            opponents = new_game.opponents(rule_book, keyring)
            link = seating.create(link, new_game, opponents, default_name)
        elif not link.seats and (link.invite or name is not None):
            link = seating.join(link, link.game)
        return session.Session(client, console, keyring, seating, coach).run(link)


@contextlib.contextmanager
def _connected(server: str, warn: Callable[[str], None]) -> Iterator[Client]:
    """Yield a client, and turn any error of its own into a message for the player."""
    try:
        with Client(server, on_retry=RetryWarning(warn)) as client:
            yield client
    except ApiError as error:
        raise click.ClickException(explain(error)) from None


def _rule_book(client: Client) -> RuleBook:
    """Send the first request, whose failure most likely means a wrong address."""
    try:
        return client.get_rules()
    except ApiError as error:
        if error.code != "unreachable":
            raise
        advice = "Start a server with `greed serve`, or give a URL."
        raise click.ClickException(f"{explain(error)}\n{advice}") from None


def _show_account_id(console: Console, keyring: Keyring) -> Account:
    account = keyring.require()
    who = shlex.quote(printable(f"{account.id}:{account.name}"))
    words = f"Others can challenge you with --against {who}\n"
    console.print(Text(words, "dim"), soft_wrap=True)
    return account


def _welcome_back(client: Client, console: Console, keyring: Keyring, link: GameLink) -> str | None:
    """Remind the player of unfinished games and challenges, and return their account's name."""
    if not (session.is_interactive() and (account := keyring.find())):
        return None
    with contextlib.suppress(ApiError):
        if reminder := MyGames(client, console, account).reminder():
            see = printable(session.command_line(link.server, "--games"))
            console.print(Text(f"{reminder} See: {see}", "cyan"), soft_wrap=True)
    return printable(account.name)
