"""Converting the `players` of a new game for the rules, and admitting its challenges."""

from typing import Any

from greed.ai.levels import DEFAULT_LEVEL
from greed.api.blueprint import service
from greed.api.limits import client_limits
from greed.auth import TokenRequired
from greed.rules.actions import Create, NewPlayer
from greed.rules.refusals import InvalidRequest
from greed.rules.state import Reservation


def new_players(players: list[dict[str, Any]], host: str | None) -> tuple[NewPlayer, ...]:
    for seat, player in enumerate(players):
        if player.get("account") is None:
            continue
        if player["kind"] != "open":
            field = f"players.{seat}.account"
            raise InvalidRequest(f"Not allowed when kind is {player['kind']}.", field=field)
        if host is None:
            raise TokenRequired("A challenge needs the header `Authorization: Bearer <your key>`.")
    return tuple(_new_player(player, host) for player in players)


def admit_challenges(setup: Create) -> None:
    """Check that each challenged account exists, and count the challenge against its limit."""
    asked = [player.reserved_for and player.reserved_for.account for player in setup.players]
    for seat, account in enumerate(asked):
        if account and not service().accounts.exists(account):
            raise InvalidRequest("No account has this id.", field=f"players.{seat}.account")
    for account in set(asked) - {None, setup.host}:
        client_limits().charge("challenges", to=f"{setup.host}:{account}")


def _new_player(player: dict[str, Any], host: str | None) -> NewPlayer:
    if player["kind"] == "ai":
        return NewPlayer(
            "ai", player.get("name"), player.get("ref"), player.get("level", DEFAULT_LEVEL)
        )
    if player["kind"] == "human":
        return NewPlayer(**player, account=host)
    if "account" not in player:
        return NewPlayer(**player)
    reserved = Reservation(player["account"], player.get("ref"), player.get("name"))
    return NewPlayer("open", level=player.get("level"), reserved_for=reserved)
