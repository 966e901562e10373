"""`greed play`: the game in a terminal, on the public API of any Greed server."""

from dataclasses import replace

import click
import httpx
from rich.console import Console
from rich.text import Text

from greed.cli.house_rule_options import house_rule_options
from greed.cli.http_client import client_for
from greed.cli.narration import printable
from greed.cli.play.client import LONG_POLL_SECONDS, Client, Json, Refused
from greed.cli.play.links import GameLink
from greed.cli.play.session import PlaySession
from greed.games.codec import rules_to_wire
from greed.rules.house_rules import HouseRules

_FRIEND = "friend"
_USUAL_OPPONENTS = 3


@click.command(short_help="Play in the terminal.")
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--name", help="Your name at the table. Asked for if left out.")
@click.option(
    "--against",
    multiple=True,
    metavar="WHO",
    help="An opponent: easy, normal, optimal, or friend for a seat with an invite link. "
    "Repeat it for each seat.  [default: three optimal]",
)
@house_rule_options
def play(url: str, name: str | None, against: tuple[str, ...], rules: HouseRules | None) -> None:
    """Play Greed in the terminal, on the server at URL (default http://127.0.0.1:8000).

    URL may also be a link to a game, in quotes. An invite link takes a seat, a seat's own link
    resumes it, and any other link watches. With --name, a public game's link takes a seat too.
    """
    try:
        link = GameLink.parse(url)
    except ValueError as error:
        raise click.BadParameter(printable(error), param_hint="URL") from error
    if link.game and (against or rules):
        raise click.UsageError("--against and house rules are for a new game, not a game's link.")

    console = Console(markup=False, emoji=False, highlight=False)
    timeout = httpx.Timeout(LONG_POLL_SECONDS + 10, connect=5)
    with client_for(link.server, base_url=link.server, timeout=timeout) as http:
        client = Client(http, lambda trouble: console.print(Text(trouble, "yellow")))
        book = client.get("/v1/rules")
        if not link.game:
            setup = {"players": _opponents(against, book), "rules": rules and rules_to_wire(rules)}
            link = _sit_down(client, link, name, setup)
        elif not link.token and (link.invite or name is not None):
            link = _sit_down(client, link, name, None)
        _play(client, console, link)


def _opponents(against: tuple[str, ...], rules: Json) -> list[Json]:
    known, most = [*rules["levels"], _FRIEND], rules["limits"]["max_seats"] - 1
    if unknown := [who for who in against if who not in known]:
        fault = f"{unknown[0]!r} is not one of {printable(', '.join(known))}."
        raise click.BadParameter(fault, param_hint="--against")
    if len(against) > most:
        raise click.BadParameter(f"A game has room for {most} opponents.", param_hint="--against")
    return [
        {"kind": "open"} if who == _FRIEND else {"kind": "ai", "level": who}
        for who in against or [rules["default_level"]] * _USUAL_OPPONENTS
    ]


def _sit_down(client: Client, link: GameLink, name: str | None, setup: Json | None) -> GameLink:
    """Creates a game with this `setup` of opponents, or joins the link's game without one."""
    while True:
        typed = (
            click.prompt("Your name", default="Player 1" if setup else None)
            if name is None
            else name
        )
        try:
            reply = _ask_for_seat(client, link, _as_unicode(typed), setup)
        except Refused as refusal:
            if not (faults := refusal.errors.get("players.0.name") or refusal.errors.get("name")):
                raise
            if name is not None:
                raise click.BadParameter(_join(faults), param_hint="--name") from refusal
            click.echo(f"  That name will not do. {_join(faults)}")
        else:
            mine = reply["tokens"][0]
            game, invite = reply["game"]["id"], reply.get("invite")
            return GameLink(link.server, game, invite, mine["seat"], mine["token"])


def _ask_for_seat(client: Client, link: GameLink, name: str, setup: Json | None) -> Json:
    if setup is None:
        return client.post(f"{link.path}/join", {"name": name, "invite": link.invite})
    players = [{"kind": "human", "name": name}, *setup["players"]]
    return client.post("/v1/games", {**setup, "players": players})


def _play(client: Client, console: Console, link: GameLink) -> None:
    def show(words: str, address: str) -> None:
        console.print(Text(f"{words}\n  {printable(address)}"), soft_wrap=True)

    if link.invite and client.get(link.path)["status"] != "waiting":
        link = replace(link, invite=None)
    if link.invite:
        invite = replace(link.to_watch(), invite=link.invite)
        show("Waiting for your friends. This link seats them, in a browser or here:", str(invite))
    advice = "Type ? for help." if link.token else "Watching. Ctrl-C stops."
    console.print(Text(f"{advice} Enter skips through other players' turns.", "dim"))
    try:
        PlaySession(client, console, link).run()
    except (click.Abort, KeyboardInterrupt, click.ClickException) as stop:
        seat_lost = isinstance(stop, Refused) and stop.code in ("token_invalid", "game_not_found")
        if link.token and not seat_lost:
            show("\nYour seat is kept. To resume:", f"greed play '{link}'")
        if isinstance(stop, click.ClickException):
            raise
    else:
        show("\nThe review and the replay are at:", str(link.to_watch()))


def _as_unicode(typed: str) -> str:
    """Bytes that the terminal's encoding cannot read reach Python as lone surrogates."""
    return typed.encode(errors="replace").decode()


def _join(faults: list[str]) -> str:
    return printable(" ".join(faults))
