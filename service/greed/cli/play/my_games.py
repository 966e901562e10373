"""Lists an account's challenges and games, and lets the player open or cancel one."""

import re
from datetime import datetime

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from greed import wire
from greed.cli.narration import printable
from greed.cli.play.errors import OPTIONAL_SECONDS
from greed.cli.play.seating import occupant
from greed.client.client import Client
from greed.client.errors import ApiError

_FINISHED_SHOWN = 5
_ANSWER = re.compile(r"(?P<number>[0-9]{1,6})\s*(?P<drop>d)?")


class MyGames:
    def __init__(self, client: Client, console: Console, account: wire.Account) -> None:
        self._client = client
        self._console = console
        self._account = account

    def reminder(self) -> str | None:
        """Return a sentence about a waiting challenge or an unfinished game, if there is one."""
        for words, wanted in (
            ("a challenge", {"asked": True}),
            ("an unfinished game", {"status": "playing"}),
        ):
            if self._client.list_account_games(
                limit=1, retry_seconds=OPTIONAL_SECONDS, **wanted
            ).games:
                return f"You have {words}."
        return None

    def choose(self, interactive: bool) -> wire.Game | None:
        """Ask which game to open and return it, or `None` if the player picks none."""
        games = self._fetch()
        while games:
            self._console.print(self._table(games))
            if not (answer := self._ask(games)):
                return None
            game, drop = answer
            if not drop:
                return self._client.get_game(game.id)
            if not interactive or self._confirm_cancel(game):
                self._cancel_or_leave(game)
                games.remove(game)
        self._console.print("You have no games or challenges here.")
        return None

    def _fetch(self) -> list[wire.Game]:
        games = [
            *self._client.account_games(asked=True),
            *self._client.account_games(status="playing"),
            *self._client.account_games(status="waiting"),
            *self._client.list_account_games(status="finished", limit=_FINISHED_SHOWN).games,
        ]
        return list({game.id: game for game in games}.values())

    def _ask(self, games: list[wire.Game]) -> tuple[wire.Game, bool] | None:
        waiting = [n for n, game in enumerate(games, 1) if game.status == "waiting"]
        drops = f", {waiting[0]}d to decline or cancel" if waiting else ""
        question = f"Open which? (a number{drops}, Enter for none)"
        while True:
            try:
                answer = click.prompt(question, default="", show_default=False).strip().lower()
            except click.Abort:
                click.echo()
                return None
            if answer in ("", "q", "quit"):
                return None
            parts = _ANSWER.fullmatch(answer)
            if not parts or not 1 <= (number := int(parts["number"])) <= len(games):
                self._console.print(Text(f"  Type a number from 1 to {len(games)}.", "yellow"))
            elif parts["drop"] and number not in waiting:
                self._console.print(Text("  That game is not waiting to start.", "yellow"))
            else:
                return games[number - 1], bool(parts["drop"])

    def _confirm_cancel(self, game: wire.Game) -> bool:
        """Ask before a host cancels a game in which other people are already seated."""
        if game.host != self._account.id:
            return True
        players = self._client.get_game(game.id).players
        people = [player for player in players if player.kind == "human"]
        others = [_name(p) for p in people if p.account != self._account.id]
        return not others or click.confirm(f"Cancel the game for {' and '.join(others)} too?")

    def _cancel_or_leave(self, game: wire.Game) -> None:
        """Cancel a waiting game, or leave it if this player is not allowed to cancel it."""
        try:
            self._client.cancel_game(game.id)
        except ApiError as refusal:
            if refusal.code != "not_your_seat":
                raise
            # Without the version, this would resign a game that has just started.
            seat = self._seats(game)[0]
            self._client.move(game.id, "resign", seat=seat, expected_version=game.version)
            self._console.print("You have left the table.")
        else:
            self._console.print("The game is cancelled.")

    def _table(self, games: list[wire.Game]) -> Table:
        table = Table("", "Created", "Players", "Target", "", box=None, header_style="dim")
        for number, game in enumerate(games, 1):
            began = datetime.fromisoformat(game.created_at).astimezone()
            players = ", ".join(self._entry(player, game) for player in game.players)
            table.add_row(
                Text(f"{number})", "bold", justify="right"),
                Text(f"{began:%d %b %H:%M}"),
                Text(players),
                Text(printable(game.rules.target)),
                self._state(game),
            )
        return table

    def _state(self, game: wire.Game) -> Text:
        if game.status == "finished":
            if game.declined_by is not None:
                return Text(f"{_name(game.players[game.declined_by])} declined", "dim")
            if game.winner is None:
                return Text(printable(game.reason).replace("_", " "), "dim")
            return Text(f"{_name(game.players[game.winner])} won", "dim")
        if game.turn:
            if game.turn.seat in self._seats(game):
                return Text("your turn", "bold green")
            return Text(f"{_name(game.players[game.turn.seat])} to play")
        asked = (player.reserved_for.account for player in game.players if player.reserved_for)
        if self._account.id not in asked:
            return Text("waiting for players")
        return Text("rematch offered" if game.rematch_of else "challenge", "bold magenta")

    def _entry(self, player: wire.Player, game: wire.Game) -> str:
        if player.reserved_for == wire.Reservation(self._account.id):
            return printable(self._account.name)
        started = all(other.kind != "open" for other in game.players)
        return f"{_name(player)} {printable(player.score)}" if started else _name(player)

    def _seats(self, game: wire.Game) -> list[int]:
        return [p.seat for p in game.players if p.account == self._account.id]


def _name(player: wire.Player) -> str:
    unnamed = "reserved seat" if player.reserved else "open seat"
    return printable(occupant(player).name or unnamed)
