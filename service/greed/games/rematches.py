"""Who may take a seat in a rematch and under what name, and the link that leads to that game.

The link is kept beside the finished game's log, because nothing can be appended to that log.
"""

import contextlib
from collections.abc import Callable
from secrets import token_hex
from typing import Protocol

import msgspec

from greed.eventstore import IdempotentRequest, SideValues, StreamNotFound, UnreadableStream
from greed.games.aggregate import GameStore
from greed.games.refusals import NotYourSeat
from greed.rules.events import PlayerJoined
from greed.rules.names import name_key
from greed.rules.rematch import never_started
from greed.rules.state import Game

_MAX_WITHDRAWN = 10


class RematchLink(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """`withdrawn` has the ids of the latest rematches that were cancelled before this one."""

    game_id: str
    host: str | None
    withdrawn: tuple[str, ...] = ()


class SeatHolder(Protocol):
    """What a rematch needs to know about the account that holds a seat."""

    @property
    def name(self) -> str: ...

    @property
    def key_replaced_at(self) -> int | None: ...

    def has_had_name(self, name: str) -> bool: ...


FindAccount = Callable[[str], SeatHolder | None]


def check_token_is_current(store: GameStore, game: Game, seat: int, find: FindAccount) -> None:
    """Refuse a seat's token if its account's key has been replaced since the token was issued.

    Whoever had the old key may still have the token, and must not start games for the account.
    """
    account_id = game.players[seat].account
    account = find(account_id) if account_id else None
    replaced_at = account.key_replaced_at if account else None
    if replaced_at is None or replaced_at < game.created_at:
        return
    joined_since = any(
        isinstance(event, PlayerJoined) and event.seat == seat and at > replaced_at
        for _, at, event in store.log.events(game.id)
    )
    if not joined_since:
        raise NotYourSeat(
            "This seat's account has replaced its key since this token was issued. Send the "
            "account's key to ask for a rematch."
        )


def with_current_names(game: Game, find: FindAccount) -> Game:
    """Return the game with a new name for each player whose account has been renamed.

    A player keeps the name if it was never their account's, or if the new one is taken.
    """
    players = list(game.players)
    taken = {name_key(player.name or "") for player in players}
    for player in game.players:
        account = find(player.account) if player.account and player.ref is None else None
        if account and account.has_had_name(old_name := player.name or ""):
            new_key = name_key(account.name)
            if new_key == name_key(old_name) or new_key not in taken:
                players[player.seat] = player._replace(name=account.name)
                taken.add(new_key)
    return game._replace(players=tuple(players))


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


def unlink_rematch(store: GameStore, rematch: Game) -> None:
    """Before a rematch is removed, see that its players' next one gets another id."""
    if previous := rematch.rematch_of:
        with contextlib.suppress(StreamNotFound, UnreadableStream):
            if (link := link_of(store, previous)) and link.game_id == rematch.id:
                new = RematchLink(token_hex(16), link.host, link.withdrawn)
                set_link_once(store, previous, new, replacing=link)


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
