"""Gets the player a seat, by creating, joining, resuming or rematching a game."""

from collections.abc import Callable
from dataclasses import replace

import click

from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.cli.play.client import Client, Json, Refused
from greed.cli.play.links import GameLink


class Seating:
    """Gets seats, and returns a link to each.

    If a link has a seat but no token, moves are made with the account's key.
    """

    def __init__(self, client: Client, keyring: Keyring, name: str | None) -> None:
        self._client = client
        self._keyring = keyring
        self._name = name

    def create(
        self, link: GameLink, opponents: list[Json], rules: Json | None, default_name: str
    ) -> GameLink:
        def body(name: str) -> Json:
            return {"players": [{"kind": "human", "name": name}, *opponents], "rules": rules}

        return self._take_seat(link, "/v1/games", body, default_name)

    def join(
        self, link: GameLink, ref: str | None = None, default_name: str | None = None
    ) -> GameLink:
        def body(name: str) -> Json:
            return {"name": name, "invite": link.invite, **({"ref": ref} if ref else {})}

        return self._take_seat(link, f"{link.path}/join", body, default_name)

    def resume(self, link: GameLink, game: Json) -> GameLink:
        """Take the account's seat, or the one reserved for it.

        With neither, return `link` as is.
        """
        account = self._keyring.require()
        seats = [
            player for player in game["players"] if occupant(player).get("account") == account.id
        ]
        if game["status"] != "waiting":
            seats = [player for player in seats if player["kind"] != "open"]
        if not seats:
            return link
        player = self._choose(seats)
        if player["kind"] != "open":
            return replace(link, seat=player["seat"])
        if "rematch_of" in game:
            earlier = (player["seat"] + 1) % len(game["players"])
            return self.rematch(GameLink(link.server, game["rematch_of"], seat=earlier))
        return self.join(link, occupant(player).get("ref"), printable(account.name))

    def rematch(self, link: GameLink) -> GameLink:
        assert link.seat is not None
        key = self.key_for(link)
        try:
            reply = self._client.post(
                f"{link.path}/rematch", {"seat": link.seat}, key or link.token
            )
        except Refused as refusal:
            if refusal.code == "game_finished":
                raise click.ClickException("The rematch was cancelled.") from refusal
            raise
        if reply["tokens"]:
            return _link_from(link, reply)
        game = reply["game"]
        seated = GameLink(link.server, game["id"], seat=(link.seat - 1) % len(game["players"]))
        if not self.key_for(seated):
            raise click.ClickException("You have a seat in the rematch already. Use its own link.")
        return seated

    def key_for(self, link: GameLink) -> str | None:
        """Return the account's key if the link's seat belongs to the account, or else `None`."""
        if link.seat is None or not (account := self._keyring.find()):
            return None
        players = self._client.get(link.path)["players"]
        held = any((p["seat"], p.get("account")) == (link.seat, account.id) for p in players)
        return account.key if held else None

    def _choose(self, seats: list[Json]) -> Json:
        """Pick one of the account's seats. It has several when people share a computer."""
        named = [player for player in seats if occupant(player).get("name") == self._name]
        if len(seats) == 1 or (self._name and named):
            return (named or seats)[0]
        for number, player in enumerate(seats, 1):
            click.echo(f"{number:>5}) {printable(occupant(player).get('name') or 'an open seat')}")
        chosen: int = click.prompt("Which are you?", type=click.IntRange(1, len(seats)))
        return seats[chosen - 1]

    def _take_seat(
        self, link: GameLink, path: str, body: Callable[[str], Json], default_name: str | None
    ) -> GameLink:
        while True:
            typed = (
                click.prompt("Your name", default=default_name)
                if self._name is None
                else self._name
            )
            # Bytes that the terminal's encoding cannot read reach Python as lone surrogates.
            name = typed.encode(errors="replace").decode()
            try:
                account = self._keyring.find_or_create(name)
                key = account.key if account else None
                return _link_from(link, self._client.post(path, body(name), key))
            except Refused as refusal:
                faults = refusal.errors.get("players.0.name") or refusal.errors.get("name")
                if not faults:
                    raise
                fault = printable(" ".join(faults))
                if self._name is not None:
                    raise click.BadParameter(fault, param_hint="--name") from refusal
                click.echo(f"  You cannot use that name. {fault}")


def occupant(player: Json) -> Json:
    """Return the player in a seat, or the one that it is reserved for."""
    return player.get("reserved_for") or player


def _link_from(link: GameLink, reply: Json) -> GameLink:
    mine = reply["tokens"][0]
    game = reply["game"]
    needs_invite = any(p["kind"] == "open" and not p.get("reserved") for p in game["players"])
    invite = reply.get("invite") if needs_invite else None
    return GameLink(link.server, game["id"], invite, mine["seat"], mine["token"])
