"""Gets the player a seat, by creating, joining, resuming or rematching a game."""

from collections.abc import Callable
from dataclasses import replace

import click

from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.cli.play.client import Client, Json, Refused
from greed.cli.play.links import GameLink
from greed.cli.play.new_game import NewGame


class Seating:
    """Gets seats, and returns a link to them."""

    def __init__(self, client: Client, keyring: Keyring, name: str | None) -> None:
        self._client = client
        self._keyring = keyring
        self._name = name

    def create(
        self, link: GameLink, game: NewGame, opponents: list[Json], default_name: str
    ) -> GameLink:
        rivals = self._rivals_names() if any("account" in seat for seat in opponents) else {}

        def body(name: str) -> Json:
            return game.request(name, _with_names(opponents, rivals, name))

        return self._take_seat(link, "/v1/games", body, default_name)

    def join(
        self, link: GameLink, ref: str | None = None, default_name: str | None = None
    ) -> GameLink:
        def body(name: str) -> Json:
            return {"name": name, "invite": link.invite, **({"ref": ref} if ref else {})}

        return self._take_seat(link, f"{link.path}/join", body, default_name)

    def resume(self, link: GameLink, game: Json) -> GameLink:
        """Take the account's seats, or the one reserved for it. With neither, return `link`."""
        account = self._keyring.require()
        seats = [
            player for player in game["players"] if occupant(player).get("account") == account.id
        ]
        if game["status"] != "waiting":
            seats = [player for player in seats if player["kind"] != "open"]
        if not seats:
            return link
        chosen = self._choose(seats, together=game.get("real_dice", False))
        if not (reserved := [player for player in chosen if player["kind"] == "open"]):
            return replace(link, seats=dict.fromkeys(player["seat"] for player in chosen))
        if "rematch_of" in game:
            earlier = dict.fromkeys((p["seat"] + 1) % len(game["players"]) for p in chosen)
            return self.rematch(GameLink(link.server, game["rematch_of"], seats=earlier))
        return self.join(link, occupant(reserved[0]).get("ref"), printable(account.name))

    def rematch(self, link: GameLink) -> GameLink:
        """Offer or accept a rematch for each of the link's seats."""
        seats: dict[int, str | None] = {}
        for seat, token in link.seats.items():
            key = self.key_for(link, seat)
            try:
                reply = self._client.post(f"{link.path}/rematch", {"seat": seat}, key or token)
            except Refused as refusal:
                if refusal.code == "game_finished":
                    raise click.ClickException("The rematch was cancelled.") from refusal
                raise
            rematch = GameLink(link.server, reply["game"]["id"])
            moved_to = (seat - 1) % len(reply["game"]["players"])
            seats[moved_to] = reply["tokens"][0]["token"] if reply["tokens"] else None
            if not (seats[moved_to] or self.key_for(rematch, moved_to)):
                raise click.ClickException("You are in the rematch already. Use its own link.")
        return replace(rematch, seats=seats)

    def key_for(self, link: GameLink, seat: int) -> str | None:
        """Return the account's key if the seat belongs to the account, or else `None`."""
        if not (account := self._keyring.find()):
            return None
        players = self._client.get(link.path)["players"]
        held = any((p["seat"], p.get("account")) == (seat, account.id) for p in players)
        return account.key if held else None

    def _rivals_names(self) -> dict[str, str]:
        """Return the names of the accounts that the player has met. A challenge has only an id."""
        if not (account := self._keyring.find()):
            return {}
        games = self._client.get("/v1/account/games", account.key)["games"]
        players = (player for game in reversed(games) for player in reversed(game["players"]))
        return {p["account"]: p["name"] for p in players if "account" in p and not p["ref"]}

    def _choose(self, seats: list[Json], together: bool) -> list[Json]:
        """Pick from the account's seats. It has several when people share a computer."""
        if named := [p for p in seats if self._name and occupant(p).get("name") == self._name]:
            return named
        if together or len(seats) == 1:
            return seats
        labels = [printable(occupant(player).get("name") or "an open seat") for player in seats]
        for number, label in enumerate([*labels, "all of them"], 1):
            click.echo(f"{number:>5}) {label}")
        chosen: int = click.prompt("Which are you?", type=click.IntRange(1, len(seats) + 1))
        return seats[chosen - 1 : chosen] or seats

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
                reply = self._client.post(path, body(name), key)
            except Refused as refusal:
                faults = refusal.errors.get("players.0.name") or refusal.errors.get("name")
                if not faults:
                    raise
                fault = printable(" ".join(faults))
                if self._name is not None:
                    raise click.BadParameter(fault, param_hint="--name") from refusal
                click.echo(f"  You cannot use that name. {fault}")
            else:
                self._keyring.adopt_name(name)
                return _link_from(link, reply)


def occupant(player: Json) -> Json:
    """Return the player in a seat, or the one that it is reserved for."""
    return player.get("reserved_for") or player


def _with_names(opponents: list[Json], known: dict[str, str], own_name: str) -> list[Json]:
    """Name each challenged seat whose account is known, unless another seat has that name."""
    taken = {name.casefold() for name in (own_name, *(seat.get("name", "") for seat in opponents))}
    seats = []
    for seat in opponents:
        name = known.get(seat.get("account", ""), "")
        is_free = name and name.casefold() not in taken
        seats.append({"name": name, **seat} if is_free else seat)
        taken.add(name.casefold())
    return seats


def _link_from(link: GameLink, reply: Json) -> GameLink:
    game = reply["game"]
    needs_invite = any(p["kind"] == "open" and not p.get("reserved") for p in game["players"])
    invite = reply.get("invite") if needs_invite else None
    return GameLink(
        link.server, game["id"], invite, {t["seat"]: t["token"] for t in reply["tokens"]}
    )
