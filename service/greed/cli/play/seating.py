"""Gets the player a seat, by creating, joining, resuming or rematching a game."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

import click

from greed import wire
from greed.cli.narration import printable
from greed.cli.play.account import Keyring
from greed.cli.play.links import GameLink
from greed.cli.play.new_game import NewGame, SeatRequest
from greed.client.client import Client
from greed.client.errors import ApiError
from greed.client.table import Table
from greed.rules.names import name_key


class Seating:
    """Gets seats, and returns a link to them."""

    def __init__(self, client: Client, keyring: Keyring, name: str | None) -> None:
        self._client = client
        self._keyring = keyring
        self._name = name

    def create(
        self, link: GameLink, game: NewGame, opponents: list[SeatRequest], default_name: str
    ) -> GameLink:
        rivals = self._names_of(opponents)

        def create_as(name: str) -> Table:
            return self._client.create_game(
                **game.request(name, _with_names(opponents, rivals, name))
            )

        return self._take_seat(link, create_as, default_name)

    def join(
        self, link: GameLink, game_id: str, ref: str | None = None, default_name: str | None = None
    ) -> GameLink:
        def join_as(name: str) -> Table:
            return self._client.join(game_id, name=name, invite=link.invite, ref=ref)

        return self._take_seat(link, join_as, default_name)

    def resume(self, link: GameLink, game: wire.Game) -> GameLink:
        """Take the account's seats, or the one reserved for it. With neither, return `link`."""
        account = self._keyring.require()
        seats = [player for player in game.players if occupant(player).account == account.id]
        if game.status != "waiting":
            seats = [player for player in seats if player.kind != "open"]
        if not seats:
            return link
        chosen = self._choose(seats, together=game.real_dice)
        if not (reserved := [player for player in chosen if player.kind == "open"]):
            return replace(link, seats=dict.fromkeys(player.seat for player in chosen))
        if game.rematch_of:  # A rematch is accepted from the player's seat in the previous game.
            earlier = self._client.table(game.rematch_of)
            earlier.seats = tuple((player.seat + 1) % len(game.players) for player in chosen)
            return self.rematch(link, earlier)
        return self.join(link, game.id, occupant(reserved[0]).ref, printable(account.name))

    def rematch(self, link: GameLink, finished: Table) -> GameLink:
        """Offer or accept a rematch for each of the finished table's seats."""
        try:
            table = finished.rematch()
        except ApiError as refusal:
            if refusal.code == "game_finished":
                raise click.ClickException("The rematch was cancelled.") from refusal
            raise
        tokens = {each.seat: each.token for each in table.tokens}
        seats = [seat_in_rematch(table.game, seat) for seat in finished.seats]
        account = self._keyring.find()
        for seat in set(seats) - tokens.keys():
            if not (account and table.game.players[seat].account == account.id):
                raise click.ClickException("You are in the rematch already. Use its own link.")
        return GameLink(link.server, table.id, seats={seat: tokens.get(seat) for seat in seats})

    def _names_of(self, opponents: list[SeatRequest]) -> dict[str, str]:
        """Return the current name of each account that is challenged."""
        names = {}
        for account in (seat["account"] for seat in opponents if "account" in seat):
            with contextlib.suppress(ApiError):  # Creating the game reports a wrong id.
                names[account] = self._client.get_public_account(account).name
        return names

    def _choose(self, seats: list[wire.Player], together: bool) -> list[wire.Player]:
        """Pick from the account's seats. It has several when people share a computer."""
        if named := [p for p in seats if self._name and occupant(p).name == self._name]:
            return named
        if together or len(seats) == 1:
            return seats
        labels = [printable(occupant(player).name or "an open seat") for player in seats]
        for number, label in enumerate([*labels, "all of them"], 1):
            click.echo(f"{number:>5}) {label}")
        chosen: int = click.prompt("Which are you?", type=click.IntRange(1, len(seats) + 1))
        return seats[chosen - 1 : chosen] or seats

    def _take_seat(
        self, link: GameLink, sit_as: Callable[[str], Table], default_name: str | None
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
                self._keyring.find_or_create(name)
                table = sit_as(name)
            except ApiError as refusal:
                errors = refusal.errors.get("players.0.name") or refusal.errors.get("name")
                if not errors:
                    raise
                error = printable(" ".join(errors))
                if self._name is not None:
                    raise click.BadParameter(error, param_hint="--name") from refusal
                click.echo(f"  You cannot use that name. {error}")
            else:
                self._keyring.adopt_name(name)
                return _link_to(link.server, table)


def occupant(player: wire.Player) -> wire.Player | wire.Reservation:
    """Return the player in a seat, or the one that it is reserved for."""
    return player.reserved_for or player


def seat_in_rematch(game: wire.Game, seat: int) -> int:
    """Return the new seat of a player who had `seat`. In a rematch, everyone moves up one."""
    return (seat - 1) % len(game.players)


def _with_names(
    opponents: list[SeatRequest], known: dict[str, str], own_name: str
) -> list[SeatRequest]:
    """Name each challenged seat whose account is known, unless another's name looks the same."""
    taken = {name_key(name) for name in (own_name, *(seat.get("name", "") for seat in opponents))}
    seats = []
    for seat in opponents:
        name = known.get(seat.get("account", ""), "")
        is_free = name and name_key(name) not in taken
        seats.append({"name": name, **seat} if is_free else seat)
        taken.add(name_key(name))
    return seats


def _link_to(server: str, table: Table) -> GameLink:
    needs_invite = any(p.kind == "open" and not p.reserved for p in table.game.players)
    invite = table.invite if needs_invite else None
    return GameLink(server, table.id, invite, {each.seat: each.token for each in table.tokens})
