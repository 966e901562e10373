"""The link from a finished game to its rematch. It is kept beside the log, which has ended."""

import contextlib
from secrets import token_hex

import msgspec

from greed.eventstore import IdempotentRequest, SideValues, StreamNotFound
from greed.games.aggregate import GameStore
from greed.rules.rematch import never_started
from greed.rules.state import Game

_MAX_WITHDRAWN = 10


class RematchLink(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`withdrawn` has the ids of the latest rematches that were cancelled before this one."""

    game_id: str
    host: str | None
    withdrawn: tuple[str, ...] = ()


def link_to_join(
    store: GameStore, game_id: str, host: str | None, request: IdempotentRequest | None
) -> RematchLink:
    """Return the link to the rematch that a request is for, making one if none is on offer.

    A repeated request is for the rematch that it first got, even if that has been cancelled since.
    """
    if (link := link_of(store, game_id)) is None:
        return set_link_once(store, game_id, RematchLink(token_hex(16), host))
    rematch = _linked_game(store, link)
    is_withdrawn = rematch is not None and never_started(rematch)
    withdrawn = (link.game_id, *link.withdrawn) if is_withdrawn else link.withdrawn
    for earlier in withdrawn:
        with contextlib.suppress(StreamNotFound):
            if request and store.head(earlier, request).record:
                return RematchLink(earlier, host)
    if not is_withdrawn:
        return link
    new = RematchLink(token_hex(16), host, withdrawn[:_MAX_WITHDRAWN])
    return set_link_once(store, game_id, new, replacing=link)


def set_link_once(
    store: GameStore, game_id: str, link: RematchLink, replacing: RematchLink | None = None
) -> RematchLink:
    """Store the link unless the game has another, and return the stored one, which all share."""
    new, old = msgspec.json.encode(link), msgspec.json.encode(replacing) if replacing else b""
    return _decoded(store, game_id, SideValues(store.log).set_once(game_id, "rematch", new, old))


def link_of(store: GameStore, game_id: str) -> RematchLink | None:
    stored = SideValues(store.log).get(game_id, "rematch")
    return None if stored is None else _decoded(store, game_id, stored)


def rematch_of(store: GameStore, game_id: str) -> Game | None:
    """Return the game's rematch, or `None` if it has none or that was cancelled."""
    link = link_of(store, game_id)
    rematch = _linked_game(store, link) if link else None
    return None if rematch is None or never_started(rematch) else rematch


def _linked_game(store: GameStore, link: RematchLink) -> Game | None:
    try:
        return store.load(link.game_id).state
    except StreamNotFound:  # Nobody has finished creating it, or retention has removed it.
        return None


def _decoded(store: GameStore, game_id: str, stored: bytes) -> RematchLink:
    with store.log.catching_damage(game_id):
        return msgspec.json.decode(stored, type=RematchLink)
