"""Lists an account's challenges and games, and lets the player open or cancel one."""

import re
from datetime import datetime

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from greed.cli.narration import printable
from greed.cli.play.account import Account
from greed.cli.play.client import Client, Json, Refused
from greed.cli.play.seating import occupant

_PATH = "/v1/account/games"
_FINISHED_SHOWN = 5
_ANSWER = re.compile(r"(?P<number>[0-9]{1,6})\s*(?P<drop>d)?")


class MyGames:
    def __init__(self, client: Client, console: Console, account: Account) -> None:
        self._client = client
        self._console = console
        self._account = account

    def reminder(self) -> str | None:
        """Return a sentence about a waiting challenge or an unfinished game, if there is one."""
        for words, wanted in (
            ("a challenge", {"asked": "true"}),
            ("an unfinished game", {"status": "playing"}),
        ):
            if self._client.get(_PATH, self._account.key, True, limit=1, **wanted)["games"]:
                return f"You have {words}."
        return None

    def choose(self, interactive: bool) -> Json | None:
        """Ask which game to open and return it, or `None` if the player picks none."""
        games = self._fetch()
        while games:
            self._console.print(self._table(games))
            if not (answer := self._ask(games)):
                return None
            game, drop = answer
            if not drop:
                return self._client.get(f"/v1/games/{game['id']}")
            if not interactive or self._confirm_cancel(game):
                self._cancel_or_leave(game)
                games.remove(game)
        self._console.print("You have no games or challenges here.")
        return None

    def _fetch(self) -> list[Json]:
        key, get_all = self._account.key, self._client.get_all
        games = [
            *get_all(_PATH, "games", key, asked="true"),
            *get_all(_PATH, "games", key, status="playing"),
            *get_all(_PATH, "games", key, status="waiting"),
            *self._client.get(_PATH, key, status="finished", limit=_FINISHED_SHOWN)["games"],
        ]
        return list({game["id"]: game for game in games}.values())

    def _ask(self, games: list[Json]) -> tuple[Json, bool] | None:
        waiting = [n for n, game in enumerate(games, 1) if game["status"] == "waiting"]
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

    def _confirm_cancel(self, game: Json) -> bool:
        """Ask before a host cancels a game in which other people are already seated."""
        if game.get("host") != self._account.id:
            return True
        players = self._client.get(f"/v1/games/{game['id']}")["players"]
        people = [player for player in players if player["kind"] == "human"]
        others = [_name(p) for p in people if p.get("account") != self._account.id]
        return not others or click.confirm(f"Cancel the game for {' and '.join(others)} too?")

    def _cancel_or_leave(self, game: Json) -> None:
        """Cancel a waiting game, or leave it if this player is not allowed to cancel it."""
        path, key = f"/v1/games/{game['id']}", self._account.key
        try:
            self._client.post(f"{path}/cancel", {}, key)
        except Refused as refusal:
            if refusal.code != "not_your_seat":
                raise
            # Without the version, this would resign a game that has just started.
            leave = {"seat": self._seats(game)[0], "expected_version": game["version"]}
            self._client.post(f"{path}/resign", leave, key)
            self._console.print("You have left the table.")
        else:
            self._console.print("The game is cancelled.")

    def _table(self, games: list[Json]) -> Table:
        table = Table("", "Created", "Players", "Target", "", box=None, header_style="dim")
        for number, game in enumerate(games, 1):
            began = datetime.fromisoformat(game["created_at"]).astimezone()
            players = ", ".join(self._entry(player, game) for player in game["players"])
            table.add_row(
                Text(f"{number})", "bold", justify="right"),
                Text(f"{began:%d %b %H:%M}"),
                Text(players),
                Text(printable(game["rules"]["target"])),
                self._state(game),
            )
        return table

    def _state(self, game: Json) -> Text:
        if game["status"] == "finished":
            if "declined_by" in game:
                return Text(f"{_name(game['players'][game['declined_by']])} declined", "dim")
            if game["winner"] is None:
                return Text(printable(game["reason"]).replace("_", " "), "dim")
            return Text(f"{_name(game['players'][game['winner']])} won", "dim")
        if game["turn"]:
            if game["turn"]["seat"] in self._seats(game):
                return Text("your turn", "bold green")
            return Text(f"{_name(game['players'][game['turn']['seat']])} to play")
        asked = (player.get("reserved_for", {}).get("account") for player in game["players"])
        if self._account.id not in asked:
            return Text("waiting for players")
        return Text("rematch offered" if "rematch_of" in game else "challenge", "bold magenta")

    def _entry(self, player: Json, game: Json) -> str:
        if player.get("reserved_for") == {"account": self._account.id} and player["kind"] == "open":
            return printable(self._account.name)
        started = all(other["kind"] != "open" for other in game["players"])
        return f"{_name(player)} {printable(player['score'])}" if started else _name(player)

    def _seats(self, game: Json) -> list[int]:
        return [p["seat"] for p in game["players"] if p.get("account") == self._account.id]


def _name(player: Json) -> str:
    unnamed = "reserved seat" if player.get("reserved") else "open seat"
    return printable(occupant(player).get("name") or unnamed)
