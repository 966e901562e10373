"""The link from a finished game to its rematch. It is kept beside the log, which has ended."""

from secrets import token_hex

import msgspec

from greed.eventstore import SideValues, StreamNotFound
from greed.games.aggregate import GameStore
from greed.rules.state import Game


class RematchLink(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game_id: str
    host: str | None


def new_link(host: str | None) -> RematchLink:
    return RematchLink(token_hex(16), host)


def set_link_once(store: GameStore, game_id: str, link: RematchLink) -> RematchLink:
    """Store the link unless the game has one, and return the stored one, which everyone shares."""
    stored = SideValues(store.log).set_once(game_id, "rematch", msgspec.json.encode(link))
    return _decoded(store, game_id, stored)


def link_of(store: GameStore, game_id: str) -> RematchLink | None:
    stored = SideValues(store.log).get(game_id, "rematch")
    return None if stored is None else _decoded(store, game_id, stored)


def rematch_of(store: GameStore, game_id: str) -> Game | None:
    link = link_of(store, game_id)
    try:
        return store.load(link.game_id).state if link else None
    except StreamNotFound:  # Nobody has finished creating it, or retention has removed it.
        return None


def _decoded(store: GameStore, game_id: str, stored: bytes) -> RematchLink:
    with store.log.catching_damage(game_id):
        return msgspec.json.decode(stored, type=RematchLink)
