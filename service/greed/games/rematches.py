"""The link from a finished game to its rematch. It is kept beside the log, which has ended."""

from secrets import token_hex

import msgspec

from greed.games.aggregate import GameStore


class RematchLink(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    game_id: str
    host: str | None


def fix_link(store: GameStore, game_id: str, link: RematchLink) -> RematchLink:
    """Whoever comes first decides. Everyone is given that link."""
    return _decoded(store, game_id, store.fix(game_id, "rematch", msgspec.json.encode(link)))


def new_link(host: str | None) -> RematchLink:
    return RematchLink(token_hex(16), host)


def link_of(store: GameStore, game_id: str) -> RematchLink | None:
    kept = store.side_value(game_id, "rematch")
    return None if kept is None else _decoded(store, game_id, kept)


def _decoded(store: GameStore, game_id: str, kept: bytes) -> RematchLink:
    with store.log.reading(game_id):
        return msgspec.json.decode(kept, type=RematchLink)
